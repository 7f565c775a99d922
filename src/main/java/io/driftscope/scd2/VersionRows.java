package io.driftscope.scd2;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.duckdb.Sql;
import io.driftscope.scan.Slice;
import io.driftscope.table.Scd2Columns;
import io.driftscope.table.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A history table's rows as SQL: the key, {@code _start} and {@code _end} in microseconds (the end NULL while open),
 * {@code _dead} for a tombstone, and any columns that are asked for.
 */
public final class VersionRows {
    /** SQL for whether a version is valid for some time. Inverted and zero-length ones never are. */
    public static final String LASTS = "(_start IS NOT NULL AND coalesce(_end > _start, true))";

    private final Scd2Table history;
    private final KeyedRows rows;

    public VersionRows(RowAccess access, Scd2Table history) {
        this(access, history, history.key());
    }

    VersionRows(RowAccess access, Scd2Table history, List<String> key) {
        this.history = history;
        this.rows = new KeyedRows(access, history.version(), key);
    }

    public Scd2Table history() {
        return history;
    }

    public KeyedRows keyed() {
        return rows;
    }

    public String all(List<String> values) {
        return of(history.version(), rows.slices(), values);
    }

    public String of(Version from, List<Slice> slices, List<String> values) {
        Scd2Columns columns = history.columns();
        return rows.select(
                from,
                slices,
                Stream.concat(
                                Stream.of(
                                        columns.startMicros(
                                                        rows.sql(columns.from().name())) + " AS _start",
                                        columns.endMicros(rows.sql(columns.to().name())) + " AS _end",
                                        columns.deleted()
                                                        .map(rows::sql)
                                                        .map(Scd2Columns::isTombstone)
                                                        .orElse("false")
                                                + " AS _dead"),
                                values.stream())
                        .toList());
    }

    public List<String> sql(List<String> names) {
        return names.stream().map(rows::sql).toList();
    }

    public List<String> everyColumn() {
        return rows.layout().columns().stream()
                .map(column -> column.in(RowColumn.ROW))
                .toList();
    }

    /** When the source says that a version's row changed, in microseconds; NULL if that is not known. */
    public String changeTime() {
        return history.changeTime()
                .map(name -> history.columns()
                        .micros(
                                rows.sql(name),
                                Scd2Table.timeIn(history.version().schema(), name)
                                        .orElseThrow()))
                .orElse("CAST(NULL AS BIGINT)");
    }

    /** Defines {@code in_order}, an entity's versions from first to last, and {@code earlier}, those before this one. */
    public String windows() {
        String order = "PARTITION BY " + rows.keys() + " ORDER BY _start NULLS LAST, _end NULLS LAST";
        return " WINDOW in_order AS (" + order + "), earlier AS (" + order
                + " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)";
    }

    static String validAt(String micros) {
        return "(NOT _dead AND _start <= " + micros + " AND coalesce(_end > " + micros + ", true))";
    }

    static String validAt(Instant time) {
        return validAt(Long.toString(Scd2Columns.micros(time)));
    }

    public static Optional<Instant> instant(ResultSet row, String column) throws SQLException {
        long micros = row.getLong(column);
        return row.wasNull() ? Optional.empty() : Optional.of(Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
    }

    /** SQL for the names whose conditions hold, with commas between them. */
    public static String namesWhere(List<String> names, Function<String, String> condition) {
        return names.isEmpty()
                ? "''"
                : names.stream()
                        .map(name -> "CASE WHEN " + condition.apply(name) + " THEN " + Sql.string(name) + " END")
                        .collect(joining(", ", "concat_ws(', ', ", ")"));
    }
}
