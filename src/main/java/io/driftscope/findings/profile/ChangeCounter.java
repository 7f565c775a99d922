package io.driftscope.findings.profile;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Workspace;
import io.driftscope.findings.shape.TableShape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts a table of changes by kind, column and event day. */
// Ordinals stand for the constants in arrays and in our own SQL.
@SuppressWarnings("EnumOrdinal")
final class ChangeCounter {
    /** Days this long before a load's latest are rounded down to multiples of it, which bounds a profile's size. */
    private static final int EXACT_DAYS = 128;

    private record Group(int load, int kind, int column, int update) {}

    private record Day(int day, float rows, float weight) {}

    private final Workspace workspace;
    private final TableShape shape;

    ChangeCounter(Workspace workspace, TableShape shape) {
        this.workspace = workspace;
        this.shape = shape;
    }

    /** By the index of the load. */
    Map<Integer, List<LoadProfile.Changes>> count(List<Load> loads, String changes) {
        Map<Group, List<Day>> groups = new LinkedHashMap<>();
        read(
                "SELECT _load, _kind, -1 AS _column, -1 AS _update, _day, 1 AS _weight FROM (" + changes + ")",
                loads,
                groups);
        if (groups.keySet().stream().anyMatch(group -> group.kind() == RowKind.UPDATED.ordinal())
                && !shape.content().isEmpty()) {
            read(updates(changes), loads, groups);
        }
        Map<Integer, List<LoadProfile.Changes>> byLoad = new HashMap<>();
        groups.forEach((group, days) -> {
            float[] rows = new float[days.size()];
            float[] weights = new float[days.size()];
            for (int index = 0; index < rows.length; index++) {
                rows[index] = days.get(index).rows();
                weights[index] = days.get(index).weight();
            }
            byLoad.computeIfAbsent(group.load(), load -> new ArrayList<>())
                    .add(new LoadProfile.Changes(
                            RowKind.values()[group.kind()],
                            group.column(),
                            group.update() < 0 ? null : UpdateKind.values()[group.update()],
                            days.stream().mapToInt(Day::day).toArray(),
                            rows,
                            weights));
        });
        return byLoad;
    }

    private String updates(String changes) {
        String cells = shape.content().stream()
                .map(column -> {
                    boolean isMeasure = shape.measures().contains(column);
                    String weight = isMeasure ? UpdateKind.weight(column) : "CAST(1 AS DOUBLE)";
                    return "{'_column': " + column.position() + ", '_update': " + UpdateKind.of(column, isMeasure)
                            + ", '_weight': " + weight + "}";
                })
                .collect(joining(", "));
        return "FROM (SELECT _load, _kind, _day, unnest([" + cells + "], recursive := true) FROM (" + changes
                + ") WHERE " + RowKind.UPDATED.test() + ") WHERE _update IS NOT NULL";
    }

    private void read(String cells, List<Load> loads, Map<Group, List<Day>> groups) {
        workspace.query(
                Sql.fill(
                        """
                        WITH daily AS (
                            SELECT _load, _kind, _column, _update, _day, count(*) AS _rows, sum(_weight) AS _weight FROM (${cells}) GROUP BY ALL
                        ),
                        dated AS (
                            SELECT *, max(CASE WHEN _day <= _loaded THEN _day END) OVER (PARTITION BY _load) AS _latest
                            FROM daily JOIN (VALUES ${loads}) AS loads(_load, _loaded) USING (_load)
                        )
                        SELECT _load, _kind, _column, _update,
                            coalesce(CASE WHEN _day < _latest - ${exact} THEN floor(_day / ${exact}) * ${exact} ELSE _day END, ${undated}),
                            sum(_rows), least(sum(_weight), 1e38)
                        FROM dated GROUP BY ALL ORDER BY ALL""",
                        Map.of(
                                "cells", cells,
                                "loads",
                                        loads.stream()
                                                .map(load -> "(" + load.index() + ", "
                                                        + (load.time().getEpochSecond()
                                                                        / Duration.ofDays(1)
                                                                                .toSeconds()
                                                                + 1)
                                                        + ")")
                                                .collect(joining(", ")),
                                "exact", Integer.toString(EXACT_DAYS),
                                "undated", Integer.toString(LoadProfile.UNDATED))),
                row -> groups.computeIfAbsent(
                                new Group(row.getInt(1), row.getInt(2), row.getInt(3), row.getInt(4)),
                                group -> new ArrayList<>())
                        .add(new Day(
                                (int) Workspace.numberOrZero(row, 5), (float) Workspace.numberOrZero(row, 6), (float)
                                        Workspace.numberOrZero(row, 7))));
    }
}
