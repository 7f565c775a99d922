package io.driftscope.file;

import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A file that {@link OutputGate} has accepted. It is written atomically. Each write checks with the gate again, as more
 * tables may have been opened, or other files written, in the meantime.
 */
public final class OutputFile {
    /** Writes a file's content. It may close the stream. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final OutputGate gate;
    private final Path path;
    private final OutputKind kind;

    OutputFile(OutputGate gate, Path path, OutputKind kind) {
        this.gate = gate;
        this.path = path;
        this.kind = kind;
    }

    /** The path as the user typed it. */
    public Path path() {
        return path;
    }

    public void write(byte[] content) {
        stream(out -> out.write(content));
    }

    public void stream(Content content) {
        try {
            AtomicFile.stream(gate.accept(path, kind), Optional.of(gate.scratch()), content);
        } catch (IOException failure) {
            throw UserException.wrap(
                    "Cannot write " + path,
                    "Check that its folder is writable and that the disk has free space.",
                    failure);
        }
    }

    /** Runs a change that reads this file and saves it again, while other threads and processes wait their turn. */
    public void update(Runnable change) {
        SaveLock.holding(path, () -> {
            gate.accept(path, kind);
            change.run();
            return path;
        });
    }
}
