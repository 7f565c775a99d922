package io.driftscope.table;

import java.util.Optional;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** Gives Iceberg the table's manifests, and no way to change them. Recorded lengths, often wrong, are ignored. */
final class ReadOnlyFileIO implements FileIO {
    private final transient TableStorage paths;

    ReadOnlyFileIO(TableStorage paths) {
        this.paths = paths;
    }

    @Override
    public InputFile newInputFile(String location) {
        Optional<String> remote = paths.remoteLocation(location);
        if (remote.isPresent()) {
            return new InMemoryInputFile(location, paths.remote().orElseThrow().whole(remote.get()));
        }
        return new RecordedFile(
                location,
                org.apache.iceberg.Files.localInput(paths.resolve(location).toFile()));
    }

    @Override
    public OutputFile newOutputFile(String location) {
        throw new UnsupportedOperationException("Driftscope never writes to a table: " + location);
    }

    @Override
    public void deleteFile(String location) {
        throw new UnsupportedOperationException("Driftscope never writes to a table: " + location);
    }

    /** Keeps the recorded location, from whose ending Iceberg tells a manifest's format. */
    private record RecordedFile(String location, InputFile local) implements InputFile {
        @Override
        public long getLength() {
            return local.getLength();
        }

        @Override
        public SeekableInputStream newStream() {
            return local.newStream();
        }

        @Override
        public boolean exists() {
            return local.exists();
        }
    }
}
