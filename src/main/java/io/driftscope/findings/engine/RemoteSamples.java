package io.driftscope.findings.engine;

import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.SampleRule;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.TableRows;
import io.driftscope.table.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The reads of {@link TableRows} that are small however large the table is: a few rows, or counts of values. */
record RemoteSamples(FileRowCounts files, RemoteSql sql, RowTransfer transfer) {
    List<String> some(List<TableRows.StepSide> sides, List<TableColumn> wanted, long limit) {
        List<String> selects = new ArrayList<>();
        long rows = Math.min(limit, RowTransfer.MAX_ROWS / Math.max(1, sides.size()));
        for (int index = 0; index < sides.size(); index++) {
            Version version = sides.get(index).version();
            List<String> paths = firstFiles(sides.get(index), rows, 2 * StepScans.MAX_LISTED_CHARACTERS / sides.size());
            if (!paths.isEmpty()) {
                selects.add("("
                        + sql.select(version, sql.items(version, wanted, index + " AS side"), List.of(sql.isIn(paths)))
                        + " LIMIT " + rows + ")");
            }
        }
        List<String> numbers = List.of("_side");
        TableRows.Selected all = selects.isEmpty()
                ? transfer.none(numbers, wanted)
                : transfer.fetch("SELECT * FROM " + RemoteSql.union(selects), numbers, wanted, 0);
        return IntStream.range(0, sides.size())
                .mapToObj(index -> "SELECT * EXCLUDE (_side) " + all.sql() + " WHERE _side = " + index)
                .toList();
    }

    /** Until they hold enough rows, or their paths are too long. */
    List<String> firstFiles(TableRows.StepSide side, long rows, int maxCharacters) {
        List<String> paths = new ArrayList<>();
        long held = 0;
        int characters = 0;
        for (Map.Entry<String, Long> file :
                files.difference(side.step()).side(side.isAdded()).entrySet()) {
            if (held >= rows || characters >= maxCharacters) {
                break;
            }
            paths.add(file.getKey());
            held += file.getValue();
            characters += file.getKey().length();
        }
        return paths;
    }

    /** A hash chooses among rows of one time, as the first rows in the files may all be of one segment. */
    String recent(Version version, List<TableColumn> wanted, Optional<TableColumn> time, long limit) {
        if (wanted.isEmpty() || files.count(version) == 0) {
            return transfer.none(List.of("_hash"), wanted).sql();
        }
        List<TableColumn> read = Slots.union(wanted, time.stream().toList());
        String rows = sql.select(
                version, sql.items(version, read, sql.hash(version, read).sql() + " AS h"), List.of());
        String order = time.map(column -> column.slot() + " DESC NULLS LAST, h").orElse("h");
        return transfer.fetch(
                        "SELECT * FROM (" + rows + ") hashed ORDER BY " + order + " LIMIT " + limit,
                        List.of("_hash"),
                        read,
                        limit)
                .sql();
    }

    String values(Version version, List<TableColumn> wanted, SampleRule sample) {
        List<String> numbers = List.of("_rows");
        if (files.count(version) == 0) {
            return transfer.none(numbers, wanted).sql();
        }
        String slots = String.join(", ", Slots.of(wanted));
        String rows = sql.select(version, sql.items(version, wanted), sql.sampled(version, sample));
        return transfer.fetch(
                        "SELECT count(*) AS n, " + slots + " FROM (" + rows + ") sampled GROUP BY " + slots,
                        numbers,
                        wanted,
                        0)
                .sql();
    }

    String times(Version version, TableColumn time) {
        List<String> numbers = List.of("_rows");
        if (files.count(version) == 0) {
            return transfer.none(numbers, List.of(time)).sql();
        }
        String rows = sql.select(
                version,
                sql.items(version, List.of(time), sql.dayOf(version, time).sql() + " AS event_day"),
                List.of());
        return transfer.fetch(
                        "SELECT count(*) AS n, min(" + time.slot() + ") AS earliest FROM (" + rows
                                + ") dated GROUP BY event_day",
                        numbers,
                        List.of(time),
                        0)
                .sql();
    }
}
