package io.driftscope.findings.profile;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Slots;
import java.util.Map;
import java.util.Set;

/** How an update changed one column. Each changed value is of exactly one kind: the first that fits. */
// Ordinals stand for the constants in arrays and in our own SQL.
@SuppressWarnings("EnumOrdinal")
public enum UpdateKind {
    TO_NULL,
    /** A NULL was given a value. */
    FILLED,
    TO_PLACEHOLDER,
    /** A measure grew or shrank {@value #DRASTIC_FACTOR}-fold, which small routine corrections must not hide. */
    DRASTIC,
    EDITED;

    private static final int DRASTIC_FACTOR = 5;

    /** The slot of a column's value after an update. Its own slot has the value before. */
    public static String after(TableColumn column) {
        return "n" + column.position();
    }

    /** SQL over an updated row for how far a measure moved. NULL counts as zero. */
    public static String weight(TableColumn measure) {
        return "abs(coalesce(" + Slots.finite(after(measure)) + ", 0) - coalesce(" + Slots.finite(measure.slot())
                + ", 0))";
    }

    /** SQL over an updated row for the ordinal of its kind, or NULL if the column kept its value. */
    static String of(TableColumn column, boolean isMeasure) {
        return Sql.fill(
                "CASE WHEN ${old} IS NOT DISTINCT FROM ${new} THEN NULL WHEN ${new} IS NULL THEN 0 WHEN ${old} IS NULL THEN 1"
                        + " WHEN ${placeholder} THEN 2 WHEN ${drastic} THEN 3 ELSE 4 END",
                Map.of(
                        "old", column.slot(),
                        "new", after(column),
                        "placeholder", Placeholders.test(column, after(column)),
                        "drastic",
                                isMeasure
                                        ? "NOT coalesce(CAST(" + after(column) + " AS DOUBLE) / nullif(CAST("
                                                + column.slot() + " AS DOUBLE), 0) BETWEEN 1 / " + DRASTIC_FACTOR
                                                + " AND " + DRASTIC_FACTOR + ", false)"
                                        : "false"));
    }

    /** SQL over a table of changes for the updates that changed the column in one of these ways. */
    public static String test(Set<UpdateKind> kinds, TableColumn column, boolean isMeasure) {
        return RowKind.UPDATED.test() + " AND coalesce(" + of(column, isMeasure)
                + kinds.stream()
                        .map(kind -> Integer.toString(kind.ordinal()))
                        .collect(joining(", ", " IN (", "), false)"));
    }
}
