package io.driftscope.scan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.driftscope.catalog.OpenTable;
import io.driftscope.duckdb.Sandbox;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.jspecify.annotations.Nullable;

/** Presents any data or delete file of a table as a Parquet file that DuckDB may read. */
final class LocalParquet {
    private static final int MAX_KEPT_FOOTERS = 200_000;
    private static final long MAX_CONVERTED_BYTES = 4L << 30;

    /** @param layout the file's fields, with the name mapping applied */
    record Source(Path path, StoredField layout) {}

    private record Conversion(String recordedPath, Optional<Set<Integer>> topLevelIds) {}

    private final OpenTable table;
    private final Sandbox sandbox;
    private final Cache<String, Source> originals = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_KEPT_FOOTERS)
            .build();
    private final Map<Conversion, Source> converted = new HashMap<>();
    private final Map<StoredField, StoredField> mappedLayouts = new HashMap<>();
    private final Set<String> miscounted = new HashSet<>();
    private long convertedBytes;

    LocalParquet(OpenTable table, Sandbox sandbox) {
        this.table = table;
        this.sandbox = sandbox;
    }

    /** @param topLevelIds the columns that will be read from a data file; a delete file always comes whole */
    Source open(ContentFile<?> file, Set<Integer> topLevelIds, Progress progress) {
        progress.stopIfCancelled();
        if (file.format() == FileFormat.PARQUET) {
            return originals.get(file.location(), path -> read(file, Optional.empty(), progress));
        }
        Conversion conversion = new Conversion(
                file.location(), Optional.of(topLevelIds).filter(ids -> file.content() == FileContent.DATA));
        return converted.computeIfAbsent(conversion, key -> read(file, key.topLevelIds(), progress));
    }

    /** Whether the file was opened, and held another number of rows than its manifest records. */
    boolean isMiscounted(ContentFile<?> file) {
        return miscounted.contains(file.location());
    }

    /** Drops the converted copies once they take too much room. No query may be using them. */
    void trim() {
        if (convertedBytes > MAX_CONVERTED_BYTES) {
            converted.values().forEach(source -> source.path().toFile().delete());
            converted.clear();
            convertedBytes = 0;
        }
    }

    private Source read(ContentFile<?> file, Optional<Set<Integer>> topLevelIds, Progress progress) {
        Path original = table.paths().resolve(file.location());
        String role = file.content() == FileContent.DATA ? "data file " : "delete file ";
        if (file.keyMetadata() != null && file.keyMetadata().hasRemaining()) {
            throw new UserException(
                    "The " + role + original + " is encrypted.", "Driftscope cannot read encrypted tables.");
        }
        try {
            Path path = original;
            boolean idsAreReal = true;
            if (file.format() == FileFormat.ORC || file.format() == FileFormat.AVRO) {
                path = sandbox.newScratchFile(".parquet");
                idsAreReal = ParquetConverter.convert(original, file.format(), topLevelIds, path, progress);
                convertedBytes += Files.size(path);
            }
            ParquetFooter footer = ParquetFooter.read(org.apache.iceberg.Files.localInput(path.toFile()));
            if (file.recordCount() >= 0 && footer.rowCount() != file.recordCount()) {
                // Avro has no footer, so a file that was cut between two blocks shows in no other way.
                if (file.format() == FileFormat.AVRO && footer.rowCount() < file.recordCount()) {
                    throw new IOException(
                            "it ends after " + footer.rowCount() + " of its " + Plural.of(file.recordCount(), "row"));
                }
                miscounted.add(file.location());
            }
            return new Source(
                    path, mapped(idsAreReal ? footer.root() : footer.root().withoutIds(), file));
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (IOException | RuntimeException failure) {
            throw UserException.wrap(
                    "Cannot read the " + role + original,
                    "The file is damaged, truncated or was replaced. Restore it, or pick snapshots that do not need it.",
                    failure);
        }
    }

    private StoredField mapped(StoredField root, ContentFile<?> file) {
        if (file.content() == FileContent.POSITION_DELETES) {
            return root.withMapping(
                    MappingUtil.create(DeleteSchemaUtil.pathPosSchema()).asMappedFields());
        }
        // Files of one layout then share one object, which keeps a large table's footers small.
        return mappedLayouts.computeIfAbsent(root, layout -> layout.withMapping(nameMapping()));
    }

    private @Nullable MappedFields nameMapping() {
        String json = table.metadata().properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        try {
            return json == null ? null : NameMappingParser.fromJson(json).asMappedFields();
        } catch (RuntimeException failure) {
            throw UserException.wrap(
                    "Cannot read the table's property " + TableProperties.DEFAULT_NAME_MAPPING, "", failure);
        }
    }
}
