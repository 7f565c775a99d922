package io.driftscope.catalog;

import java.nio.file.Path;
import java.util.Optional;
import org.apache.iceberg.io.FileIO;

/** The way to the files that a table's metadata names. It cannot write. */
public interface TableStorage {
    FileIO io();

    /** The file on this machine, free of symbolic links, if it is there. */
    Optional<Path> find(String recordedPath);

    /** The same, or a refusal that says where the file was expected. */
    Path resolve(String recordedPath);

    /** The table's folder, if it is on this machine. */
    Optional<Path> localFolder();

    boolean isCopied();
}
