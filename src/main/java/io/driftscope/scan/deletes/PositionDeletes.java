package io.driftscope.scan.deletes;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.scan.FileScan;
import io.driftscope.scan.Slice;
import io.driftscope.scan.parquet.RemoteParquet;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.scan.schema.FieldBinder;
import io.driftscope.storage.RemoteCalls;
import io.driftscope.storage.RemoteException;
import io.driftscope.storage.RemoteFiles;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.EOFException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.util.ContentFileUtil;
import org.duckdb.DuckDBAppender;

/** Collects the deleted positions of slices in a table of DuckDB's, from delete files and deletion vectors. */
public final class PositionDeletes {
    private final OpenTable table;
    private final Database database;
    private final FileScan scan;
    private final Map<String, List<String>> pathsByDeleteFile;
    private final Progress progress;

    /**
     * For one read of some slices.
     *
     * @param pathsByDeleteFile the data files that each delete file is known to name. More are added as they are read
     */
    public PositionDeletes(
            OpenTable table,
            Database database,
            FileScan scan,
            Map<String, List<String>> pathsByDeleteFile,
            Progress progress) {
        this.pathsByDeleteFile = pathsByDeleteFile;
        this.table = table;
        this.database = database;
        this.scan = scan;
        this.progress = progress;
    }

    public static boolean applyTo(Slice slice) {
        return slice.deletes().stream().anyMatch(delete -> delete.content() == FileContent.POSITION_DELETES);
    }

    /**
     * Creates {@code target(slice, position)}, where a slice is its index in the list.
     *
     * @return the data files that a delete names with another scheme or host
     */
    public Set<String> load(List<Slice> slices, String target) {
        Map<String, Integer> fileNumbers = new HashMap<>();
        List<FileScan.Input> files = new ArrayList<>();
        List<Integer> pairedSlices = new ArrayList<>();
        List<Integer> pairedFiles = new ArrayList<>();
        for (int index = 0; index < slices.size(); index++) {
            for (DeleteFile delete : slices.get(index).deletes()) {
                if (delete.content() == FileContent.POSITION_DELETES && !ContentFileUtil.isDV(delete)) {
                    pairedSlices.add(index);
                    pairedFiles.add(fileNumbers.computeIfAbsent(delete.location(), path -> {
                        files.add(new FileScan.Input(
                                delete, PartitionSpec.unpartitioned(), Map.of("file", (long) files.size())));
                        return files.size() - 1;
                    }));
                }
            }
        }
        prefetchVectors(slices);
        Set<String> mismatched = Set.of();
        if (files.isEmpty()) {
            database.execute("CREATE TABLE " + target + " (slice INTEGER, position BIGINT)", progress);
        } else {
            mismatched = loadFiles(slices, files, pairs(slices, pairedSlices, pairedFiles), target);
        }
        database.append(target, appender -> appendVectors(slices, appender));
        return mismatched;
    }

    /** A subquery with a row for each slice and delete file that belong together. A table would cost two statements. */
    private static String pairs(List<Slice> slices, List<Integer> pairedSlices, List<Integer> pairedFiles) {
        ArrayNode paths = JsonNodeFactory.instance.arrayNode();
        slices.forEach(slice -> paths.add(slice.path()));
        return Sql.fill(
                """
                (SELECT CAST(slice AS INTEGER) AS slice, file, from_json(${paths}, '["VARCHAR"]')[slice + 1] AS path
                FROM (SELECT ${slices} AS slice, ${files} AS file)) AS pairs""",
                Map.of(
                        "paths",
                        Sql.string(paths.toString()),
                        "slices",
                        Sql.unnested(pairedSlices.stream()),
                        "files",
                        Sql.unnested(pairedFiles.stream())));
    }

    /** One delete file can cover many data files, and need not mention each that it is attached to. */
    private Set<String> loadFiles(List<Slice> slices, List<FileScan.Input> files, String pairs, String target) {
        String deletes = "(" + scan.select(files, columns(files)) + ") AS deletes";
        long applied = database.execute(
                "CREATE TABLE " + target + " AS SELECT slice, position FROM " + deletes + " JOIN " + pairs
                        + " USING (file, path)",
                progress);
        Set<String> paths = slices.stream().map(Slice::path).collect(Collectors.toSet());
        boolean eachAppliedOnce = slices.stream()
                                .filter(PositionDeletes::applyTo)
                                .map(Slice::path)
                                .distinct()
                                .count()
                        == slices.stream().filter(PositionDeletes::applyTo).count()
                && applied
                        == files.stream()
                                .mapToLong(input -> input.file().recordCount())
                                .sum();
        if (eachAppliedOnce) {
            return Set.of();
        }
        List<String> locations =
                files.stream().map(input -> input.file().location()).toList();
        if (!pathsByDeleteFile.keySet().containsAll(locations)) {
            Map<String, List<String>> named = new HashMap<>();
            locations.forEach(location -> named.put(location, new ArrayList<>()));
            database.query(
                    "SELECT DISTINCT file, path FROM " + deletes + " WHERE path IS NOT NULL",
                    progress,
                    row -> requireNonNull(named.get(locations.get(row.getInt(1))))
                            .add(row.getString(2)));
            pathsByDeleteFile.putAll(named);
        }
        Set<String> paired = slices.stream()
                .filter(PositionDeletes::applyTo)
                .map(Slice::path)
                .collect(Collectors.toSet());
        return MismatchedDeletePaths.among(
                paths,
                locations.stream()
                        .flatMap(location -> requireNonNull(pathsByDeleteFile.get(location)).stream())
                        .filter(path -> !paired.contains(path))
                        .distinct()
                        .toList());
    }

    private Map<String, BoundColumn> columns(List<FileScan.Input> files) {
        Map<String, BoundColumn> columns = new LinkedHashMap<>();
        FieldBinder binder = new FieldBinder(table);
        columns.put("path", binder.bind(List.of(MetadataColumns.DELETE_FILE_PATH)));
        columns.put("position", binder.bind(List.of(MetadataColumns.DELETE_FILE_POS)));
        scan.prefetchLayouts(
                files.stream().map(input -> (DeleteFile) input.file()).toList());
        files.forEach(input -> scan.requireColumns((DeleteFile) input.file(), columns.values()));
        return columns;
    }

    private void appendVectors(List<Slice> slices, DuckDBAppender appender) {
        for (int index = 0; index < slices.size(); index++) {
            int slice = index;
            slices.get(index).deletes().stream()
                    .filter(ContentFileUtil::isDV)
                    .forEach(vector -> read(vector).forEach(position -> append(appender, slice, position)));
        }
    }

    private void append(DuckDBAppender appender, int slice, long position) {
        progress.stopIfCancelled();
        try {
            appender.beginRow().append(slice).append(position).endRow();
        } catch (SQLException failure) {
            throw UserException.wrap("Cannot load the deleted row positions", "", failure);
        }
    }

    /** By offset, without Puffin's footer, which some writers left out. */
    private PositionDeleteIndex read(DeleteFile vector) {
        try {
            return PositionDeleteIndex.deserialize(isRemote(vector) ? remoteBytes(vector) : localBytes(vector), vector);
        } catch (RemoteException | CancellationException explained) {
            throw explained;
        } catch (IOException | RuntimeException failure) {
            table.storage().remote().ifPresent(RemoteFiles::distrust);
            throw UserException.wrap(
                    "Cannot read a deletion vector in " + vector.location(),
                    "The file is damaged or truncated. Restore it, or pick snapshots that do not need it.",
                    failure);
        }
    }

    private byte[] localBytes(DeleteFile vector) throws IOException {
        InputFile file = table.io().newInputFile(vector.location());
        if (vector.contentOffset() + vector.contentSizeInBytes() > file.getLength()) {
            throw new EOFException();
        }
        byte[] bytes = new byte[Math.toIntExact(vector.contentSizeInBytes())];
        IOUtil.readFully(file, vector.contentOffset(), bytes, 0, bytes.length);
        return bytes;
    }

    private boolean isRemote(DeleteFile vector) {
        return table.storage().remoteLocation(vector.location()).isPresent();
    }

    private byte[] remoteBytes(DeleteFile vector) {
        return RemoteParquet.vector(table.storage(), vector);
    }

    private void prefetchVectors(List<Slice> slices) {
        List<DeleteFile> vectors = slices.stream()
                .flatMap(slice -> slice.deletes().stream())
                .filter(ContentFileUtil::isDV)
                .filter(this::isRemote)
                .toList();
        RemoteCalls.all(vectors, vector -> remoteBytes(vector).length, "Downloading deletion vectors", progress);
    }
}
