package io.driftscope.testing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.driftscope.testing.Oracle.StoredRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DeleteWriteResult;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/**
 * Builds a real Iceberg table through Iceberg's own API. Each commit returns its snapshot id.
 *
 * <pre>{@code
 * TestTable orders = TestTable.create(folder, 2, "id long, country string, amount decimal(10,2)").partitionBy("country");
 * long first = orders.append(row(1, "DE", "9.50"), row(2, null, 3));
 * long second = orders.summary("spark.app.id", "nightly").deleteByPosition(where("id", 1));
 * }</pre>
 */
public final class TestTable {
    /** The time of the first commit, unless {@link #at} says otherwise. */
    public static final Instant START = Instant.parse("2024-03-10T12:00:00Z");
    /** How far each snapshot or rollback moves the clock. */
    public static final Duration STEP = Duration.ofMinutes(10);

    /** Iceberg polls pooled tasks with sleeps that take longer than these commits. */
    private final ExecutorService inline = MoreExecutors.newDirectExecutorService();

    private final DatedOperations operations;
    private final Table table;
    private final TestFiles files;
    private final Oracle oracle;
    private final Map<String, String> nextSummary = new HashMap<>();
    private String branch = SnapshotRef.MAIN_BRANCH;

    private TestTable(TableMetadata empty) {
        operations = new DatedOperations(empty);
        table = new BaseTable(operations, empty.location());
        files = new TestFiles(table);
        oracle = new Oracle(table);
    }

    /** An empty, unpartitioned Parquet table, with columns as {@link Row#schema} takes them. */
    public static TestTable create(Path folder, int formatVersion, String columns) {
        return create(folder, formatVersion, Row.schema(columns));
    }

    /** An empty table of any schema. Iceberg numbers the fields anew, top level first. */
    public static TestTable create(Path folder, int formatVersion, Schema schema) {
        return new TestTable(TableMetadata.newTableMetadata(
                schema,
                PartitionSpec.unpartitioned(),
                folder.toAbsolutePath().toString(),
                Map.of("format-version", Integer.toString(formatVersion))));
    }

    /** Matches the rows whose column, as text, is one of the values. */
    public static Predicate<Record> where(String column, @Nullable Object... values) {
        Set<String> texts = Arrays.stream(values).map(String::valueOf).collect(toSet());
        return record -> texts.contains(String.valueOf(record.getField(column)));
    }

    public Path folder() {
        return Path.of(table.location());
    }

    public Table iceberg() {
        return table;
    }

    public TableMetadata metadata() {
        return operations.current();
    }

    public TestFiles files() {
        return files;
    }

    public Oracle oracle() {
        return oracle;
    }

    /** The newest snapshot of the branch that commits go to. */
    public long head() {
        return table.snapshot(branch).snapshotId();
    }

    /** Dates the next commit, which must be in the past and no earlier than the last one. */
    public TestTable at(Instant time) {
        operations.nextCommitAt(time);
        return this;
    }

    public Instant nextTime() {
        return operations.nextTime();
    }

    /** Adds an entry to the next snapshot's summary. */
    public TestTable summary(String key, String value) {
        nextSummary.put(key, value);
        return this;
    }

    /** Sends this and later commits to a branch. */
    public TestTable on(String name) {
        branch = name;
        return this;
    }

    /** Writes later data and delete files in this format. */
    public TestTable format(FileFormat format) {
        files.use(format);
        return this;
    }

    public TestTable property(String key, String value) {
        table.updateProperties().set(key, value).commit();
        return this;
    }

    /** Adds an identity partition field. */
    public TestTable partitionBy(String column) {
        return repartition(spec -> spec.addField(column));
    }

    public TestTable repartition(UnaryOperator<UpdatePartitionSpec> change) {
        change.apply(table.updateSpec()).commit();
        return this;
    }

    /** Changes the schema, which makes no snapshot. */
    public TestTable alter(UnaryOperator<UpdateSchema> change) {
        change.apply(table.updateSchema()).commit();
        return this;
    }

    public TestTable tag(String name) {
        table.manageSnapshots().createTag(name, head()).commit();
        return this;
    }

    /** Starts a branch at the head; {@link #on} commits to it. */
    public TestTable branch(String name) {
        table.manageSnapshots().createBranch(name, head()).commit();
        return this;
    }

    /** Points main at any snapshot. */
    public TestTable rollBackTo(long snapshotId) {
        table.manageSnapshots().setCurrentSnapshot(snapshotId).commit();
        return this;
    }

    /** Expires exactly this snapshot, and removes the files that only it needed. */
    public TestTable expire(long snapshotId) {
        table.expireSnapshots()
                .expireOlderThan(0)
                .expireSnapshotId(snapshotId)
                .planWith(inline)
                .executeDeleteWith(inline)
                .commit();
        return this;
    }

    /** Expires a snapshot as PyIceberg does: its children lose their parent ids, and the log loses only its entries. */
    public TestTable expireClearingParents(long snapshotId) {
        return editMetadata(metadata -> {
            Predicate<JsonNode> isExpired = node -> node.path("snapshot-id").asLong() == snapshotId;
            metadata.withArray("snapshot-log").removeIf(isExpired);
            metadata.withArray("snapshots").removeIf(isExpired).forEach(snapshot -> {
                if (snapshot.path("parent-snapshot-id").asLong() == snapshotId) {
                    ((ObjectNode) snapshot).remove("parent-snapshot-id");
                }
            });
        });
    }

    /** Commits the metadata as another writer would have left it. */
    public TestTable editMetadata(Consumer<ObjectNode> edit) {
        TableMetadata base = metadata();
        ObjectNode json = JsonUtil.parse(TableMetadataParser.toJson(base), node -> (ObjectNode) node);
        edit.accept(json);
        json.withArray("metadata-log")
                .addObject()
                .put("timestamp-ms", base.lastUpdatedMillis())
                .put("metadata-file", base.metadataFileLocation());
        json.put("last-updated-ms", System.currentTimeMillis());
        operations.commit(base, TableMetadataParser.fromJson(json));
        return this;
    }

    /** CREATE OR REPLACE with the same columns: the snapshot has no parent. */
    public long replace(List<Row> rows) {
        TableMetadata base = metadata();
        operations.commit(
                base, base.buildReplacement(base.schema(), base.spec(), base.sortOrder(), base.location(), Map.of()));
        return append(rows);
    }

    /** Removes every row, in a snapshot of its own. */
    public long truncate() {
        return commit(table.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()));
    }

    /** Replaces every row as PyIceberg does: a delete, and an append a second later. */
    public long overwrite(List<Row> rows) {
        Map<String, String> summary = Map.copyOf(nextSummary);
        truncate();
        nextSummary.putAll(summary);
        return after(Duration.ofSeconds(1)).append(rows);
    }

    /** Replaces every row, if there are any, in one snapshot. */
    public long rebuild(List<Row> rows) {
        return table.currentSnapshot() == null ? append(rows) : copyOnWrite(row -> true, rows.toArray(Row[]::new));
    }

    /** Dates the next commit this long after the newest snapshot of the branch. */
    public TestTable after(Duration pause) {
        return at(Instant.ofEpochMilli(table.snapshot(branch).timestampMillis()).plus(pause));
    }

    public long append(Row... rows) {
        return append(List.of(rows));
    }

    public long append(List<Row> rows) {
        return appendFiles(files.data(rows));
    }

    public long appendFiles(List<DataFile> added) {
        AppendFiles append = table.newFastAppend();
        added.forEach(append::appendFile);
        return commit(append);
    }

    /** Rewrites the files that hold a matching row without those rows, and adds the replacements. */
    public long copyOnWrite(Predicate<Record> matches, Row... replacements) {
        Set<String> touched = positions(matches).keySet();
        List<Row> rows = new ArrayList<>(rowsOf(touched, matches.negate()));
        rows.addAll(List.of(replacements));
        OverwriteFiles overwrite = table.newOverwrite();
        tasks().values().stream()
                .map(FileScanTask::file)
                .filter(file -> touched.contains(file.location()))
                .forEach(overwrite::deleteFile);
        files.data(rows).forEach(overwrite::addFile);
        return commit(overwrite);
    }

    /** Merge-on-read: a position-delete file for each partition in format 2, deletion vectors in format 3. */
    public long deleteByPosition(Predicate<Record> matches, Row... replacements) {
        RowDelta delta = table.newRowDelta().validateFromSnapshot(head());
        Map<String, List<Long>> positions = positions(matches);
        Map<String, FileScanTask> tasks = tasks();
        if (metadata().formatVersion() >= 3) {
            DeleteWriteResult vectors = files.deletionVectors(tasks, positions);
            vectors.deleteFiles().forEach(delta::addDeletes);
            vectors.rewrittenDeleteFiles().forEach(delta::removeDeletes);
        } else {
            Map<String, List<DataFile>> partitions = tasks.values().stream()
                    .map(FileScanTask::file)
                    .filter(file -> positions.containsKey(file.location()))
                    .collect(groupingBy(
                            file -> file.specId() + "/" + file.partition(), TreeMap::new, Collectors.toList()));
            partitions
                    .values()
                    .forEach(inPartition -> delta.addDeletes(files.positionDeletes(
                            inPartition.get(0),
                            inPartition.stream()
                                    .map(DataFile::location)
                                    .collect(toMap(path -> path, positions::get)))));
        }
        files.data(List.of(replacements)).forEach(delta::addRows);
        return commit(delta);
    }

    /** Deletes earlier rows in every partition by key, given in the order of the table's columns, and adds rows. */
    public long deleteByEquality(List<String> keyColumns, List<Row> keys, Row... replacements) {
        RowDelta delta = table.newRowDelta()
                .addDeletes(files.equalityDeletes(table.schema().select(keyColumns), keys));
        files.data(List.of(replacements)).forEach(delta::addRows);
        return commit(delta);
    }

    /** Rewrites the files that hold a matching row, one for each partition, changing no row. */
    public long compact(Predicate<Record> matches) {
        Set<String> touched = positions(matches).keySet();
        RewriteFiles rewrite = table.newRewrite().validateFromSnapshot(head());
        tasks().values().stream()
                .map(FileScanTask::file)
                .filter(file -> touched.contains(file.location()))
                .forEach(rewrite::deleteFile);
        files.data(rowsOf(touched, record -> true)).forEach(rewrite::addFile);
        return commit(rewrite);
    }

    /** Commits any update, with the pending summary, to the current branch. */
    public long commit(SnapshotUpdate<?> update) {
        nextSummary.forEach(update::set);
        nextSummary.clear();
        update.toBranch(branch);
        update.scanManifestsWith(inline);
        update.writeManifestsWith(inline, 1);
        update.commit();
        return head();
    }

    /** The live rows at the head, under the current schema. */
    public List<StoredRow> liveRows() {
        return oracle.rows(head(), table.schema());
    }

    /** The data files at the head, with their deletes, by path. */
    public Map<String, FileScanTask> tasks() {
        Map<String, FileScanTask> tasks = new TreeMap<>();
        try (CloseableIterable<FileScanTask> planned =
                table.newScan().useSnapshot(head()).planWith(inline).planFiles()) {
            planned.forEach(task -> tasks.put(task.file().location(), task));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tasks;
    }

    private Map<String, List<Long>> positions(Predicate<Record> matches) {
        return liveRows().stream()
                .filter(row -> matches.test(row.record()))
                .collect(groupingBy(
                        StoredRow::file, TreeMap::new, Collectors.mapping(StoredRow::position, Collectors.toList())));
    }

    private List<Row> rowsOf(Set<String> paths, Predicate<Record> kept) {
        return liveRows().stream()
                .filter(row -> paths.contains(row.file()))
                .map(StoredRow::record)
                .filter(kept)
                .map(Row::of)
                .toList();
    }
}
