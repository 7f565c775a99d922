package io.driftscope.catalog;

import io.driftscope.storage.RemoteFiles;
import io.driftscope.table.TableStorage;
import io.driftscope.task.UserException;
import java.nio.file.Path;
import java.util.Optional;

/** The files of a table in an object store, which may have been copied there from where it was written. */
final class RemoteStorage implements TableStorage {
    private final RemoteFiles files;
    private final String folder;
    private final RecordedPath recorded;
    private final boolean copied;

    /** @param folder the URI at which the table was found */
    RemoteStorage(RemoteFiles files, String folder, String recordedLocation) {
        this.files = files;
        this.folder = folder;
        this.recorded = RecordedPath.parse(recordedLocation);
        RecordedPath found = RecordedPath.parse(folder);
        this.copied = !found.isBelow(recorded) || !recorded.isBelow(found);
    }

    @Override
    public Optional<String> remoteLocation(String recordedPath) {
        RecordedPath path = RecordedPath.parse(recordedPath);
        if (copied && path.isBelow(recorded)) {
            // A copied table never falls back to the original's files: a missing file is reported.
            return Optional.of(folder + "/"
                    + String.join(
                            "/",
                            path.segments()
                                    .subList(
                                            recorded.segments().size(),
                                            path.segments().size())));
        }
        return path.isLocal() ? Optional.empty() : Optional.of(recordedPath);
    }

    @Override
    public Optional<Path> find(String recordedPath) {
        return remoteLocation(recordedPath).isPresent()
                ? Optional.empty()
                : RecordedPath.parse(recordedPath).localFile().flatMap(PathMapping::existing);
    }

    @Override
    public Path resolve(String recordedPath) {
        return find(recordedPath)
                .orElseThrow(() -> new UserException(
                        "A file of the table is not on this machine: " + recordedPath + ".",
                        "Pick snapshots that do not need it."));
    }

    @Override
    public boolean isCopied() {
        return copied;
    }

    @Override
    public Optional<RemoteFiles> remote() {
        return Optional.of(files);
    }
}
