package io.driftscope.demo.write;

import io.driftscope.demo.Job;
import java.io.File;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/** Creates empty tables in the staging folder. */
public final class DemoWarehouse {
    private final StagedFolder folder;
    private final Supplier<Instant> storyClock;
    private final SeededIds ids;
    private final Map<Instant, Map<String, String>> summaries = new HashMap<>();

    public DemoWarehouse(StagedFolder folder, Supplier<Instant> storyClock, SeededIds ids) {
        this.folder = folder;
        this.storyClock = storyClock;
        this.ids = ids;
    }

    public <T> DemoTable<T> create(TableDefinition<T> definition) {
        // Iceberg's locations are plain strings with forward slashes, never escaped as URIs are.
        String location = definition.folderIn(folder.destination()).toString().replace(File.separatorChar, '/');
        TableMetadata empty = TableMetadata.newTableMetadata(
                definition.spec().schema(),
                definition.spec(),
                location,
                Map.of(TableProperties.FORMAT_VERSION, Integer.toString(definition.formatVersion())));
        Table table = new BaseTable(
                new BackdatedOperations(empty, new StagedFileIO(folder), storyClock, ids),
                definition.namespace() + "." + definition.name());
        return new DemoTable<>(table, new DemoFiles<>(table, definition, ids), this::summaryNow);
    }

    /** What the job that committed at a time left in the summary, if one did. */
    public Optional<Map<String, String>> summaryAt(Instant time) {
        return Optional.ofNullable(summaries.get(time));
    }

    private Map<String, String> summaryNow(Job job) {
        Map<String, String> summary = job.summary(storyClock.get(), ids);
        summaries.put(storyClock.get(), summary);
        return summary;
    }
}
