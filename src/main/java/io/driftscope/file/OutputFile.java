package io.driftscope.file;

import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A file that {@link OutputGate} has accepted. It is written whole or not at all. Each write asks the gate again, as the
 * work in between may have opened more tables or written other files.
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

    /** As the user wrote it. */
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
                    "Cannot write " + path, "Check that its folder is writable and has room.", failure);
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
