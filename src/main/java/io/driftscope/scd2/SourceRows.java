package io.driftscope.scd2;

import static java.util.Objects.requireNonNull;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.scan.Slice;
import io.driftscope.table.Version;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A source's rows as SQL: the key, {@code _changed} and, in microseconds, {@code _updated}, and the tracked columns, ready to be compared. */
public final class SourceRows {
    private final SourceTable source;
    private final VersionRows versions;
    private final KeyedRows rows;
    private final Map<String, SqlType> trackedTypes = new LinkedHashMap<>();
    private final List<String> values = new ArrayList<>();

    public SourceRows(RowAccess access, SourceTable source, VersionRows versions) {
        Scd2Table history = versions.history();
        if (source.version().sharesTableWith(history.version())) {
            throw new UserException(
                    history.table().name() + " cannot be its own source.", "Name the table that it records.");
        }
        this.source = source;
        this.versions = versions;
        this.rows = new KeyedRows(access, source.version(), source.keyOf(history));
        rows.shareKeyTypesWith(versions.keyed());
        Map<String, String> names = source.columnsOf(history);
        for (String name : source.trackedOf(history)) {
            RowColumn own = rows.column(requireNonNull(names.get(name)));
            SqlType type = rows.common(own.type(), versions.keyed().column(name).type());
            trackedTypes.put(name, type);
            values.add(Sql.cast(own.in(RowColumn.ROW), type.name()) + " AS "
                    + versions.keyed().sql(name));
        }
        values.add(source.changeTimeOf(history)
                        .map(name -> history.columns()
                                .micros(
                                        rows.sql(name),
                                        Scd2Table.timeIn(source.version().schema(), name)
                                                .orElseThrow()))
                        .orElse("CAST(NULL AS BIGINT)")
                + " AS _updated");
        source.changeTimeOf(history).ifPresent(name -> values.add(rows.sql(name) + " AS _changed"));
    }

    SourceTable table() {
        return source;
    }

    KeyedRows keyed() {
        return rows;
    }

    public List<String> tracked() {
        return List.copyOf(trackedTypes.keySet());
    }

    public boolean hasChangeTime() {
        return source.changeTimeOf(versions.history()).isPresent();
    }

    public String all() {
        return of(source.version(), rows.slices());
    }

    /** The tracked columns get the names that they have in the history table. */
    public String of(Version from, List<Slice> slices) {
        return rows.select(from, slices, values);
    }

    /** SQL for whether a version {@code v} and a source row {@code s} differ in a tracked column. */
    public String differs(String name) {
        String column = versions.keyed().sql(name);
        return Sql.cast("v." + column, requireNonNull(trackedTypes.get(name)).name()) + " IS DISTINCT FROM s." + column;
    }
}
