package io.driftscope.demo.write;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** Keeps files in the staging folder, while Iceberg sees, and so records, only their final locations. */
final class StagedFileIO implements FileIO {
    private final StagedFolder folder;

    StagedFileIO(StagedFolder folder) {
        this.folder = folder;
    }

    @Override
    public InputFile newInputFile(String location) {
        return new Input(
                location, org.apache.iceberg.Files.localInput(staged(location).toFile()));
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new Output(
                location, org.apache.iceberg.Files.localOutput(staged(location).toFile()));
    }

    @Override
    public void deleteFile(String location) {
        try {
            Files.deleteIfExists(staged(location));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void writeText(String location, String text) {
        Path file = staged(location);
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path staged(String location) {
        return folder.stagedPathOf(Path.of(location));
    }

    private record Input(String location, InputFile staged) implements InputFile {
        @Override
        public long getLength() {
            return staged.getLength();
        }

        @Override
        public SeekableInputStream newStream() {
            return staged.newStream();
        }

        @Override
        public boolean exists() {
            return staged.exists();
        }
    }

    private record Output(String location, OutputFile staged) implements OutputFile {
        @Override
        public PositionOutputStream create() {
            return staged.create();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return staged.createOrOverwrite();
        }

        @Override
        public InputFile toInputFile() {
            return new Input(location, staged.toInputFile());
        }
    }
}
