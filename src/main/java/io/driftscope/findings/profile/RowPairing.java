package io.driftscope.findings.profile;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.TableForm;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.Workspace;
import io.driftscope.findings.shape.TableShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Pairs the rows that a load removed with those that it added in their place, which makes them updates. */
final class RowPairing {
    /** Fewer rows with one offset may have it by chance. */
    private static final int MIN_SHIFTED_ROWS = 5;
    /** The share of a load's removed rows that one offset must fit, for them to be the same rows at other times. */
    private static final double SHIFTED = 0.7;
    /** A column kept its values if the added rows have all but this share of the removed rows' values. */
    private static final double MAX_LOST = 0.03;
    /** Rows are paired on at least this share of the columns. */
    private static final double MIN_COLUMNS = 0.4;
    /** Those columns must tell this share of the removed rows apart. */
    private static final double MIN_DISTINCT = 0.7;
    /** Pairing on all columns but one is tried for this many of the columns that lost most. */
    private static final int MAX_SINGLE_COLUMNS = 3;

    private final Workspace workspace;
    private final TableShape shape;
    private final List<TableColumn> columns;
    private final String net;
    private final String pairs;

    /** @param net the rows that did not cancel out, as {@link NetChanges} has them */
    RowPairing(Workspace workspace, TableShape shape, List<TableColumn> columns, String net) {
        this.workspace = workspace;
        this.shape = shape;
        this.columns = columns;
        this.net = net;
        this.pairs = workspace.table(
                "pairs", "SELECT CAST(NULL AS BIGINT) AS _old, CAST(NULL AS BIGINT) AS _new WHERE false");
    }

    /** The name of a table with the {@code rowid} of each {@code _old} row and its {@code _new} one. */
    String pairs() {
        List<TableColumn> timeless = Slots.except(columns, shape.timeColumns());
        if (!shape.hasSurrogateKey() && shape.time().isPresent() && timeless.size() > 1) {
            pairShifted(timeless);
        }
        if (!shape.key().isEmpty()) {
            pair("_key", "true", "true");
        }
        if (!shape.hasSurrogateKey() && columns.size() > 1) {
            pairOnKeptValues();
        }
        return pairs;
    }

    private void pairShifted(List<TableColumn> timeless) {
        pair(
                Slots.hashOf(timeless),
                "true",
                Sql.fill(
                        "b._time <> a._time AND count(*) OVER (PARTITION BY _load, b._time - a._time) >= greatest(${rows}, ${share} * a._removed)",
                        Map.of("rows", Integer.toString(MIN_SHIFTED_ROWS), "share", Double.toString(SHIFTED))));
    }

    /** Where there is no key, or the key itself was edited. Loads that need the same pairing get it together. */
    private void pairOnKeptValues() {
        Map<List<List<TableColumn>>, List<Integer>> loadsByAttempts = new LinkedHashMap<>();
        // An entity that is split, or merged with another, is not updated into one of its parts.
        String oneForOne = shape.form() == TableForm.TIME_SERIES ? " AND a._balance = 0" : "";
        lostShares()
                .forEach((load, lost) -> loadsByAttempts
                        .computeIfAbsent(attempts(lost), attempts -> new ArrayList<>())
                        .add(load));
        loadsByAttempts.forEach((attempts, loads) -> attempts.forEach(kept -> pair(
                Slots.hashOf(kept),
                "_load IN " + Sql.integers(loads),
                "a._distinct > " + MIN_DISTINCT + " * a._removed" + oneForOne)));
    }

    /** The sets of columns to pair on, the strictest first. */
    private List<List<TableColumn>> attempts(Map<TableColumn, Double> lost) {
        List<TableColumn> changed = columns.stream()
                .filter(column -> lost.getOrDefault(column, 0.0) > MAX_LOST)
                .sorted(Comparator.comparing(column -> -lost.getOrDefault(column, 0.0)))
                .toList();
        // Among events, a row at another time is another event, however like an earlier one it is.
        List<TableColumn> free =
                shape.form() == TableForm.REFERENCE ? changed : Slots.except(changed, shape.timeColumns());
        Stream<List<TableColumn>> single =
                free.stream().limit(MAX_SINGLE_COLUMNS).map(List::of);
        Stream<List<TableColumn>> several = Stream.of(
                Slots.except(free, shape.timeColumns()),
                Slots.union(Slots.except(free, shape.timeColumns()), shape.measures()));
        Stream<List<TableColumn>> byName = shape.traits().stream()
                .filter(trait -> columns.contains(trait) && !changed.contains(trait))
                .limit(1)
                .map(trait -> Slots.union(List.of(trait), shape.timeColumns()));
        return Stream.concat(
                        Stream.concat(single, several)
                                .map(unpaired -> Slots.except(columns, unpaired))
                                .filter(kept -> kept.size() < columns.size()
                                        && kept.size() >= Math.max(2, MIN_COLUMNS * columns.size())),
                        byName)
                .distinct()
                .toList();
    }

    /** For each load that still has removed and added rows, the share of each column's removed values that were not added again. */
    private Map<Integer, Map<TableColumn, Double>> lostShares() {
        Map<Integer, Map<TableColumn, Double>> shares = new TreeMap<>();
        workspace.query(
                Sql.fill(
                        """
                        WITH open AS (${open}),
                        counted AS (
                            SELECT _load, _item, count_if(_sign < 0) AS removed, count_if(_sign > 0) AS added
                            FROM (SELECT _load, _sign, ${values} FROM open) GROUP BY _load, _item, _value
                        )
                        SELECT _load, _item, sum(greatest(removed - added, 0)) / sum(removed) FROM counted GROUP BY ALL""",
                        Map.of(
                                "open", open("true"),
                                "values",
                                        Slots.unpivot(columns.stream()
                                                .map(column -> "hash(" + column.slot() + ")")
                                                .toList()))),
                row -> shares.computeIfAbsent(row.getInt(1), load -> new HashMap<>())
                        .put(columns.get(row.getInt(2)), Workspace.numberOrZero(row, 3)));
        return shares;
    }

    /** The unpaired rows of the loads that have both removed and added ones. */
    private String open(String loads) {
        return Sql.fill("""
                WITH unpaired AS NOT MATERIALIZED (
                    SELECT rowid AS _row, * FROM ${net}
                    WHERE ${loads} AND rowid NOT IN (SELECT _old FROM ${pairs} UNION ALL SELECT _new FROM ${pairs})
                )
                SELECT * FROM unpaired
                JOIN (SELECT _load, count_if(_sign < 0) AS _removed FROM unpaired GROUP BY 1 HAVING _removed BETWEEN 1 AND count(*) - 1) USING (_load)""", Map.of("net", net, "pairs", pairs, "loads", loads));
    }

    /** Pairs the first removed row of each identity with its first added one, and so on, in the order of their times. */
    private void pair(String identity, String loads, String accepted) {
        workspace.execute(
                Sql.fill("""
                INSERT INTO ${pairs}
                WITH open AS MATERIALIZED (SELECT _row, _load, _sign, _time, _content, _removed, ${identity} AS _id FROM (${open})),
                removed AS (SELECT _load, _id FROM open WHERE _sign < 0),
                numbered AS (
                    SELECT *, row_number() OVER (PARTITION BY _load, _id, _sign ORDER BY _time, _content) AS _copy,
                        sum(_sign) OVER (PARTITION BY _load, _id) AS _balance
                    FROM open SEMI JOIN removed USING (_load, _id)
                ),
                old AS (SELECT *, count_if(_copy = 1) OVER (PARTITION BY _load) AS _distinct FROM numbered WHERE _sign < 0)
                SELECT _old, _new FROM (
                    SELECT a._row AS _old, b._row AS _new, ${accepted} AS _accepted
                    FROM old AS a JOIN (FROM numbered WHERE _sign > 0) AS b USING (_load, _id, _copy)
                ) WHERE _accepted""", Map.of("pairs", pairs, "identity", identity, "open", open(loads), "accepted", accepted)));
    }
}
