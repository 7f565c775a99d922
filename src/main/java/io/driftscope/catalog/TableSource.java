package io.driftscope.catalog;

import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import java.util.List;
import java.util.Optional;

/** A named source of tables: a catalog, a warehouse, or an engine. It connects at first use, and is thread-safe. */
public interface TableSource extends AutoCloseable {
    /** What a namespace can hold. Only a table opens. */
    enum Kind {
        NAMESPACE,
        TABLE,
        VIEW,
        NOT_ICEBERG
    }

    /** One child of a namespace. */
    record Entry(String name, Kind kind) {}

    String name();

    /** The children of a namespace, in any order. The empty namespace is the top. */
    List<Entry> list(List<String> namespace, Progress progress);

    /** Loads a table by its namespaces and name, spelt exactly. Empty if there is no such table. */
    Optional<OpenTable> open(List<String> names, Progress progress);

    /** Where the table's metadata is now, for a source that can tell this more cheaply than by loading it. */
    default Optional<String> currentMetadata(List<String> names, Progress progress) {
        return open(names, progress).map(OpenTable::metadataLocation);
    }

    /** The path or URI of something that was listed, in a source that consists of folders. */
    default Optional<String> folderOf(List<String> names) {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
