package io.driftscope.findings.profile;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.EventDays;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.SampleRule;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.read.Workspace;
import io.driftscope.findings.shape.EventTime;
import io.driftscope.findings.shape.TableShape;
import io.driftscope.table.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Builds the table of changes of some consecutive loads. It has a row for each net change, with {@code _load}, a
 * {@link RowKind}, {@code _time} and {@code _day} of the event, and the compared columns under their slots. For an update
 * those hold the values before, and {@link UpdateKind#after} those after. {@code _twin} says that the table has another
 * row with the same content after the load, and {@code _surplus} that this one is beyond the first.
 */
final class NetChanges {
    private final Workspace workspace;
    private final TableRows rows;
    private final TableShape shape;
    private final List<Load> loads;
    private final SampleRule sample;
    /** The content columns that both sides of every load have. */
    private final List<TableColumn> shared;

    /** The loads must all start and end in the same schemas. */
    NetChanges(Workspace workspace, TableRows rows, TableShape shape, List<Load> loads, int rate) {
        this.workspace = workspace;
        this.rows = rows;
        this.shape = shape;
        this.loads = loads;
        this.sample = new Sampling(shape).sample(rate);
        Set<TableColumn> before = rows.columnsAt(loads.get(0).start());
        Set<TableColumn> after = rows.columnsAt(loads.get(0).end());
        this.shared = shape.content().stream()
                .filter(column -> before.contains(column) && after.contains(column))
                .toList();
    }

    /** Returns the table's name. */
    String build() {
        boolean ofDays = loads.get(0).day().isPresent();
        boolean removes = !ofDays
                && loads.stream().anyMatch(load -> rows.size(load.change()).removed() > 0);
        String sides = identified(ofDays ? days() : rows.changed(loads, shape.compared(), sample));
        return removes ? ofRewrites(sides) : ofAppends(sides, ofDays);
    }

    /** Nearly all rows are plain inserts, so they are stored once and the others are marked afterwards. */
    private String ofAppends(String added, boolean ofDays) {
        String table = workspace.table(
                "changes",
                shape.compared().stream()
                        .map(column ->
                                ", " + Sql.cast("NULL", column.type().name()) + " AS " + UpdateKind.after(column))
                        .collect(joining(
                                "",
                                "SELECT *, " + RowKind.INSERTED.literal()
                                        + " AS _kind, false AS _twin, false AS _surplus",
                                " FROM (" + added + ")")));
        workspace.execute(Sql.fill(
                """
                UPDATE ${table} SET _kind = marks._kind, _twin = marks._twin, _surplus = marks._surplus
                FROM (${marks}) AS marks WHERE ${table}.rowid = marks._row""",
                Map.of("table", table, "marks", marks(table, "true", ofDays ? Optional.empty() : heldBefore(table)))));
        return table;
    }

    private String ofRewrites(String removedAndAdded) {
        String sides = workspace.table("sides", removedAndAdded);
        String net = workspace.table("net", uncancelled(sides));
        String pairs = new RowPairing(workspace, shape, shared, net).pairs();
        String table = workspace.table(
                "changes",
                Sql.fill(
                        """
                        SELECT own.*,
                            CASE WHEN later._load IS NOT NULL THEN ${updated}
                                ELSE coalesce(marks._kind, CASE WHEN own._sign > 0 THEN ${inserted} ELSE ${deleted} END) END AS _kind,
                            coalesce(marks._twin, false) AS _twin, coalesce(marks._surplus, false) AS _surplus${after}
                        FROM ${net} AS own
                        LEFT JOIN ${pairs} AS pairs ON own.rowid = pairs._old
                        LEFT JOIN ${net} AS later ON later.rowid = pairs._new
                        LEFT JOIN (${marks}) AS marks ON marks._row = own.rowid
                        WHERE own.rowid NOT IN (SELECT _new FROM ${pairs})""",
                        Map.of(
                                "net", net,
                                "pairs", pairs,
                                "marks",
                                        marks(
                                                net,
                                                "rowid NOT IN (SELECT _old FROM " + pairs
                                                        + " UNION ALL SELECT _new FROM " + pairs + ")",
                                                heldBefore(net)),
                                "updated", RowKind.UPDATED.literal(),
                                "inserted", RowKind.INSERTED.literal(),
                                "deleted", RowKind.DELETED.literal(),
                                "after",
                                        shape.compared().stream()
                                                .map(column ->
                                                        ", " + afterUpdate(column) + " AS " + UpdateKind.after(column))
                                                .collect(joining()))));
        workspace.drop(List.of(sides, net, pairs));
        return table;
    }

    private String identified(String signedRows) {
        return Sql.fill(
                """
                SELECT _load, _sign, ${key} AS _key, ${content} AS _content, ${time} AS _time, ${day} AS _day${columns}
                FROM (${rows})""",
                Map.of(
                        "key", shape.keyHash(TableColumn::slot),
                        "content", Slots.hashOf(shared),
                        "time",
                                shape.time()
                                        .map(time -> time.local(time.column().slot()))
                                        .orElse("CAST(NULL AS TIMESTAMP)"),
                        "day", shape.day(),
                        "columns", Slots.trailing(shape.compared()),
                        "rows", signedRows));
    }

    private String days() {
        EventTime time = shape.time().orElseThrow();
        DayRange days = new DayRange(
                loads.get(0).day().orElseThrow(),
                loads.get(loads.size() - 1).day().orElseThrow());
        Version state = loads.get(0).end();
        return "SELECT * FROM (SELECT *, " + time.day() + " AS _of FROM ("
                + rows.held(state, shape.compared(), Optional.of(new EventDays(time.column(), List.of(days))), sample)
                        .sql()
                + ")) JOIN (VALUES "
                + loads.stream()
                        .map(load -> "(" + load.day().orElseThrow().toEpochDay() + ", " + load.index() + ", 1)")
                        .collect(joining(", "))
                + ") AS days(_of, _load, _sign) USING (_of)";
    }

    /** The rows that one side of their load has more often than the other, as many times as it has them more. */
    private static String uncancelled(String sides) {
        return Sql.fill("""
                WITH surplus AS (
                    SELECT _load, _key, _content, sum(_sign) AS _net, count(*) AS _rows, any_value(rowid) AS _any
                    FROM ${sides} GROUP BY ALL HAVING _net <> 0
                ),
                repeated AS (
                    SELECT sides.rowid AS _kept
                    FROM ${sides} AS sides JOIN (FROM surplus WHERE _rows > 1) AS surplus
                        ON sides._load = surplus._load AND sides._content = surplus._content AND sides._key IS NOT DISTINCT FROM surplus._key
                    WHERE _sign * _net > 0
                    QUALIFY row_number() OVER (PARTITION BY sides._load, sides._key, sides._content) <= abs(_net)
                )
                SELECT * FROM ${sides} WHERE rowid IN (SELECT _any FROM surplus WHERE _rows = 1 UNION ALL FROM repeated)""", Map.of("sides", sides));
    }

    /** SQL for the rows that the table held before the first load, on the event days that the loads touch. */
    private Optional<String> heldBefore(String net) {
        if (shape.time().isEmpty()) {
            return Optional.of(held(Optional.empty(), "true"));
        }
        EventTime time = shape.time().get();
        List<Long> days = workspace
                .query("SELECT DISTINCT _day FROM " + net + " WHERE _day IS NOT NULL ORDER BY 1", row -> row.getLong(1))
                .stream()
                .filter(DayRanges::isOrdinary)
                .toList();
        return days.isEmpty()
                ? Optional.empty()
                : Optional.of(held(
                        Optional.of(new EventDays(time.column(), DayRanges.covering(days))),
                        time.day() + " IN (SELECT _day FROM " + net + ")"));
    }

    private String held(Optional<EventDays> days, String test) {
        // A key may hold only the day of the event time, so rows with one key can differ in that column.
        List<List<TableColumn>> identities = shape.key().isEmpty()
                ? List.of(shared)
                : List.of(shared, Slots.except(shape.key(), shape.timeColumns()));
        return identified("SELECT -1 AS _load, 1 AS _sign, * FROM ("
                + rows.heldBefore(loads, shape.compared(), days, sample, identities)
                        .sql() + ") WHERE " + test);
    }

    /** For each unpaired row whose key or content repeats in the table: its {@code _row} id, its kind, and whether it is a twin. */
    private String marks(String net, String isUnpaired, Optional<String> heldBefore) {
        return Sql.fill(
                """
                WITH unpaired AS NOT MATERIALIZED (SELECT rowid AS _row, _load, _sign, _key, _content, _day FROM ${net} WHERE ${isUnpaired}),
                history AS MATERIALIZED (SELECT _load, _sign, _key, _content, _day FROM ${net}${before}),
                by_key AS (${byKey}),
                by_content AS (${byContent})
                SELECT _row,
                    CASE WHEN _sign > 0 THEN CASE WHEN by_key._beyond_first THEN ${copy} ELSE ${inserted} END
                        WHEN ${keptCopies} > 0 THEN ${removedCopy} ELSE ${deleted} END AS _kind,
                    -- A row whose only equals are the copies of its own key is no twin.
                    coalesce(by_content._held > CASE WHEN by_key._beyond_first THEN 1 ELSE coalesce(by_key._held, CAST(_sign > 0 AS INTEGER)) END, false) AS _twin,
                    _twin AND by_content._beyond_first AS _surplus
                FROM by_key FULL JOIN by_content USING (_row, _sign)""",
                Map.of(
                        "net", net,
                        "isUnpaired", isUnpaired,
                        "before",
                                heldBefore
                                        .map(held -> " UNION ALL SELECT _load, _sign, _key, _content, _day FROM ("
                                                + held + ")")
                                        .orElse(""),
                        "byKey", repeats("CASE WHEN _key IS NOT NULL THEN hash(_key, _day) END"),
                        "byContent",
                                repeats(
                                        shape.time().isPresent()
                                                ? "CASE WHEN _day IS NOT NULL THEN _content END"
                                                : "_content"),
                        "keptCopies", shape.key().isEmpty() ? "by_content._held" : "by_key._held",
                        "copy", RowKind.COPY.literal(),
                        "inserted", RowKind.INSERTED.literal(),
                        "removedCopy", RowKind.REMOVED_COPY.literal(),
                        "deleted", RowKind.DELETED.literal()));
    }

    /** A column that came or went with the load is one schema change, and not a change to every row. */
    private String afterUpdate(TableColumn column) {
        return shared.contains(column) || !shape.content().contains(column)
                ? "later." + column.slot()
                : "CASE WHEN later._load IS NOT NULL THEN own." + column.slot() + " END";
    }

    /** For the unpaired rows whose identity repeats: how many rows have it after the load, and whether this is beyond the first. */
    private static String repeats(String identity) {
        return Sql.fill("""
                WITH identified AS (SELECT _load, _sign, ${identity} AS _id FROM history),
                repeated AS (SELECT _id FROM identified WHERE _sign > 0 AND _id IS NOT NULL GROUP BY _id HAVING count(*) > 1),
                held AS (
                    SELECT _id, _load, sum(sum(_sign)) OVER (PARTITION BY _id ORDER BY _load) AS _held
                    FROM identified SEMI JOIN repeated USING (_id) GROUP BY _id, _load
                )
                SELECT _row, _sign, _held, _sign > 0 AND row_number() OVER (PARTITION BY _id, _load, _sign ORDER BY _content, _key, _row) < _held AS _beyond_first
                FROM (SELECT *, ${identity} AS _id FROM unpaired) JOIN held USING (_id, _load)""", Map.of("identity", identity));
    }
}
