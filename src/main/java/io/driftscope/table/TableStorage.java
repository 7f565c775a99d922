package io.driftscope.table;

import io.driftscope.storage.RemoteCalls;
import io.driftscope.storage.RemoteFiles;
import io.driftscope.task.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.io.FileIO;

/** Read-only access to the files that a table's metadata names. */
public interface TableStorage {
    default FileIO io() {
        return new ReadOnlyFileIO(this);
    }

    /** The file on this machine, free of symbolic links, if it is there. */
    Optional<Path> find(String recordedPath);

    /** The same, or a refusal that says where the file was expected. */
    Path resolve(String recordedPath);

    /** The table's folder, if it is on this machine. */
    default Optional<Path> localFolder() {
        return Optional.empty();
    }

    default boolean isCopied() {
        return false;
    }

    /** Present for a table in an object store. */
    default Optional<RemoteFiles> remote() {
        return Optional.empty();
    }

    /** Where {@link #remote} has the file; empty for a file on this machine. */
    default Optional<String> remoteLocation(String recordedPath) {
        return Optional.empty();
    }

    /** Brings manifests into the cache several at a time, and in a way that can be cancelled. */
    default void prefetch(List<String> recordedPaths, Progress progress) {
        remote().ifPresent(files -> RemoteCalls.all(
                recordedPaths.stream()
                        .flatMap(path -> remoteLocation(path).stream())
                        .filter(location -> !files.hasWhole(location))
                        .toList(),
                location -> files.whole(location).length,
                "Downloading manifests",
                progress));
    }
}
