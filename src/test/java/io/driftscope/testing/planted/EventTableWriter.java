package io.driftscope.testing.planted;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.driftscope.demo.write.WithoutHadoopDefaults;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RowDelta;
import org.jspecify.annotations.Nullable;

/** Commits whatever takes a table from one list of rows to the next. It remembers each file's rows, and never reads one. */
final class EventTableWriter {
    private record WrittenFile(DataFile file, List<EventRow> rows, Set<Integer> deleted) {
        List<Integer> livePositions(Predicate<EventRow> matches) {
            return IntStream.range(0, rows.size())
                    .filter(position -> matches.test(rows.get(position)) && !deleted.contains(position))
                    .boxed()
                    .toList();
        }
    }

    private final TableDesign design;
    private final List<EventField> columns;
    private final TestTable table;
    private final List<WrittenFile> files = new ArrayList<>();
    private Set<EventRow> held = Set.of();

    EventTableWriter(TableDesign design, Path folder, Instant created) {
        this.design = design;
        this.columns = design.fields().stream()
                .filter(field -> !EventField.NESTED.contains(field))
                .toList();
        this.table = TestTable.create(folder, 2, design.schema()).at(created);
        if (design.partitioned()) {
            table.partitionBy(design.nameOf(EventField.DAY));
        }
    }

    TestTable table() {
        return table;
    }

    /** Returns the snapshot's id. */
    long commit(Instant time, List<EventRow> rows) {
        WithoutHadoopDefaults.run(() -> commitChanges(time, rows));
        return table.head();
    }

    private void commitChanges(Instant time, List<EventRow> rows) {
        Set<EventRow> before = held;
        Set<EventRow> after = new HashSet<>(rows);
        held = after;
        table.at(time).summary("app-name", "load_events").summary("engine-name", "spark");
        Predicate<EventRow> isGone = row -> !after.contains(row);
        List<EventRow> added =
                rows.stream().filter(row -> !before.contains(row)).toList();
        if (design.writer() == TableDesign.Writer.REBUILD && !files.isEmpty()) {
            rewrite(row -> true, rows);
        } else if (after.containsAll(before)) {
            table.appendFiles(write(added));
        } else if (design.writer() == TableDesign.Writer.POSITION_DELETES) {
            deleteByPosition(isGone, added);
        } else if (design.writer() == TableDesign.Writer.EQUALITY_DELETES) {
            upsert(before.stream().filter(isGone).map(EventRow::id).collect(toSet()), before, rows);
        } else {
            rewrite(isGone, added);
        }
    }

    private void rewrite(Predicate<EventRow> isGone, List<EventRow> added) {
        OverwriteFiles overwrite = table.iceberg().newOverwrite();
        Map<Boolean, List<WrittenFile>> touched = files.stream()
                .collect(Collectors.partitioningBy(file -> file.rows().stream().anyMatch(isGone)));
        files.clear();
        files.addAll(requireNonNull(touched.get(false)));
        for (WrittenFile file : requireNonNull(touched.get(true))) {
            overwrite.deleteFile(file.file());
            write(file.rows().stream().filter(isGone.negate()).toList()).forEach(overwrite::addFile);
        }
        write(added).forEach(overwrite::addFile);
        table.commit(overwrite);
    }

    private void deleteByPosition(Predicate<EventRow> isGone, List<EventRow> added) {
        RowDelta delta = table.iceberg().newRowDelta().validateFromSnapshot(table.head());
        for (WrittenFile file : files) {
            List<Integer> positions = file.livePositions(isGone);
            if (!positions.isEmpty()) {
                file.deleted().addAll(positions);
                delta.addDeletes(table.files()
                        .positionDeletes(
                                file.file(),
                                Map.of(
                                        file.file().location(),
                                        positions.stream()
                                                .map(Integer::longValue)
                                                .toList())));
            }
        }
        write(added).forEach(delta::addRows);
        table.commit(delta);
    }

    /** An equality delete takes every copy of its key, so those that stay are written again. */
    private void upsert(Set<Long> keys, Set<EventRow> before, List<EventRow> rows) {
        RowDelta delta = table.iceberg().newRowDelta();
        delta.addDeletes(table.files()
                .equalityDeletes(
                        table.iceberg().schema().select(design.nameOf(EventField.ID)),
                        keys.stream().sorted().map(key -> Row.row(key)).toList()));
        write(rows.stream()
                        .filter(row -> keys.contains(row.id()) || !before.contains(row))
                        .toList())
                .forEach(delta::addRows);
        table.commit(delta);
    }

    private List<DataFile> write(List<EventRow> rows) {
        List<DataFile> written = new ArrayList<>();
        rows.stream()
                .collect(groupingBy(
                        row -> design.partitioned() ? row.day() : LocalDate.EPOCH, TreeMap::new, Collectors.toList()))
                .values()
                .forEach(partition -> {
                    DataFile file = table.files()
                            .data(partition.stream().map(this::toRow).toList())
                            .get(0);
                    files.add(new WrittenFile(file, partition, new HashSet<>()));
                    written.add(file);
                });
        return written;
    }

    private Row toRow(EventRow row) {
        @Nullable Object[] values = new Object[columns.size() + 1];
        for (int position = 0; position < columns.size(); position++) {
            values[position] = row.get(columns.get(position));
        }
        values[columns.size()] = Row.row(row.get(EventField.COUNTRY), row.get(EventField.CARRIER));
        return Row.row(values);
    }
}
