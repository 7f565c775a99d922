package io.driftscope.explain;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.driftscope.compute.NamedRow;
import io.driftscope.compute.Values;
import io.driftscope.compute.changes.AskedChanges;
import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.changes.ChangeSet;
import io.driftscope.compute.changes.KeyCopies;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowCauseSql;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.metric.Dimension;
import io.driftscope.compute.metric.GroupLimit;
import io.driftscope.compute.metric.MetricParts;
import io.driftscope.duckdb.Sql;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Question;
import io.driftscope.question.Term;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table with a row for each change under the question: its cause, and on either side its dimensions, its event day
 * and what it adds to each part of the metric. Use it only while holding the session's lock.
 */
final class Effects {
    private static final String A = "_a";
    private static final String B = "_b";

    /** For a metric that does not add up over rows: a hash of the columns that it reads. */
    private static final String INPUTS = "inputs";

    private final RowAccess access;
    private final ExplainContext context;
    private final ChangeSet changes;
    private final RowCauseSql causes;
    private final int own;
    private final int dimensions;
    private final int parts;
    private final String table;

    Effects(RowAccess access, ExplainContext context, List<String> searched) {
        this.access = access;
        this.context = context;
        this.changes = context.changes(access);
        this.causes = new RowCauseSql(access, changes, context.roles().eventTime());
        this.own = context.question().dimensions().size();
        this.dimensions = own + searched.size();
        this.parts = context.parts().parts().size();
        Question wide = context.asking(
                Stream.concat(context.parts().parts().stream(), context.question().metrics().stream())
                        .toList(),
                Stream.concat(context.question().dimensions().stream(), searched.stream())
                        .toList());
        this.table =
                changes.derive(List.of(wide, own, context.roles().eventTime()), () -> query(wide), access.progress());
    }

    private String query(Question wide) {
        AskedChanges asked = access.ask(changes, wide);
        Map<String, String> perSide = perSide(asked);
        String amountChanged = Stream.concat(
                        amountColumns("").stream(), Stream.of(INPUTS).filter(perSide::containsKey))
                .map(name -> " OR " + A + name + " IS DISTINCT FROM " + B + name)
                .collect(joining());
        return Sql.fill(
                """
                WITH per_side AS (
                    SELECT _change, _after, ${perSide}
                    FROM (${sides})
                    GROUP BY _change, _after
                ), per_change AS (
                    SELECT _change, bool_or(NOT _after) AS _a, bool_or(_after) AS _b, ${bothSides}
                    FROM per_side
                    GROUP BY _change
                ), causes AS (
                    SELECT _change, _cause FROM (${changes})
                )
                SELECT *, _cause <> 'restated' ${orAmountChanged} AS _matters
                FROM per_change JOIN causes USING (_change)""",
                Map.of(
                        "perSide",
                        perSide.entrySet().stream()
                                .map(item -> item.getValue() + " AS " + item.getKey())
                                .collect(joining(", ")),
                        "sides",
                        asked.sides(Optional.empty()),
                        "bothSides",
                        perSide.keySet().stream()
                                .map(name -> "any_value(" + name + ") FILTER (WHERE NOT _after) AS " + A + name
                                        + ", any_value(" + name + ") FILTER (WHERE _after) AS " + B + name)
                                .collect(joining(", ")),
                        "changes",
                        access.ask(changes, context.question()).changes(Optional.of(causes)),
                        "orAmountChanged",
                        amountChanged));
    }

    /** The aggregates that describe one side of a change, by name. */
    private Map<String, String> perSide(AskedChanges asked) {
        List<Term> metrics = asked.terms(Question.Part.METRIC);
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < dimensions; i++) {
            columns.put("g" + i, "any_value(" + AskedChanges.dimension(i) + ")");
        }
        for (int i = 0; i < parts; i++) {
            columns.put(
                    "v" + i, "coalesce(" + DuckDbRenderer.render(metrics.get(i).expression()) + ", 0)");
        }
        columns.put(
                "day",
                context.roles()
                        .eventTime()
                        .map(name -> "any_value("
                                + RowCauseSql.day(changes.layout().path(name, "the event time"), RowColumn.ROW) + ")")
                        .orElse("CAST(NULL AS DATE)"));
        if (context.parts().form() == MetricParts.Form.OTHER) {
            columns.put(
                    INPUTS,
                    metrics.get(parts)
                            .expression()
                            .descendants()
                            .filter(asked::isSlot)
                            .map(slot -> ", " + DuckDbRenderer.render(slot))
                            .collect(joining("", "any_value(hash(0", "))")));
        }
        return columns;
    }

    ChangeTotals summary() {
        long all = access.database().number("SELECT count(*) FROM " + changes.table(), access.progress());
        long repeated = changes.keyPaths().isEmpty() ? 0 : new KeyCopies(access, changes).repeated();
        if (all == 0) {
            return new ChangeTotals(List.of(), List.of(), 0, 0, Optional.empty(), Map.of(), access.cost());
        }
        Optional<LocalDate> latestDay = causes.latestDayInA();
        return new ChangeTotals(groups(latestDay), cells(all), all, repeated, latestDay, lateByDay(), access.cost());
    }

    /** SQL for the {@code _change} of each change that has the cause, lies in the place and affects the metric. */
    String changesIn(Cause cause, Place place, List<Dimension> searched) {
        String inPlace = Stream.of(A, B)
                .map(side -> place
                        .filters(dimension -> new Dimension(
                                "", "", side + "g" + (own + searched.indexOf(dimension)), dimension.type()))
                        .stream()
                        .map(filter -> " AND " + filter)
                        .collect(joining("", " AND (NOT " + side + " OR (true", "))")))
                .collect(joining());
        return "SELECT _change FROM " + table + " WHERE _matters AND _cause = " + Sql.string(cause.id()) + inPlace;
    }

    private Map<LocalDate, Long> lateByDay() {
        String sql = Sql.fill("""
                SELECT CAST(_bday AS VARCHAR) AS day, count(*) AS changes
                FROM ${effects}
                WHERE _cause = 'late' AND _bday >= DATE '0001-01-01'
                GROUP BY ALL""", Map.of("effects", table));
        return access
                .database()
                .query(
                        sql,
                        access.progress(),
                        row -> Map.entry(LocalDate.parse(row.getString("day")), row.getLong("changes")))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private List<ChangeTotals.GroupSum> groups(Optional<LocalDate> latestDay) {
        List<String> keys = dimensionColumns("", 0, own);
        List<String> amounts = amountColumns("");
        String known = latestDay.map(day -> "_day <= DATE '" + day + "'").orElse("false");
        Map<String, String> columns = new LinkedHashMap<>();
        columns.put("cause", "_cause");
        columns.put("day", "CASE WHEN _day IS NULL THEN 'UNDATED' WHEN " + known + " THEN 'KNOWN' ELSE 'NEW' END");
        columns.put("changes", "count(*) FILTER (WHERE _counts)");
        keys.forEach(key -> columns.put(key, key));
        amounts.forEach(amount -> columns.put(amount, "sum(" + amount + ")"));
        // An update that stays in its group counts as one row there, on B's side.
        String rest =
                Sql.fill("""
                FROM (
                    WITH leaving AS (
                        SELECT _cause, _aday AS _day, _cause <> 'restated' AS _counts, ${valuesInA}
                        FROM ${effects} WHERE _a
                    ), arriving AS (
                        SELECT _cause, _bday AS _day, true AS _counts, ${valuesInB}
                        FROM ${effects} WHERE _b
                    )
                    FROM leaving UNION ALL FROM arriving
                )
                GROUP BY ALL""", Map.of("effects", table, "valuesInA", signedValues(A), "valuesInB", signedValues(B)));
        return Values.queryByName(
                access.database(),
                columns,
                rest,
                access.progress(),
                row -> new ChangeTotals.GroupSum(
                        row.get(keys),
                        Cause.of(row.text("cause")),
                        ChangeTotals.Day.valueOf(row.text("day")),
                        row.number("changes"),
                        ChangeTotals.amounts(row.get(amounts))));
    }

    /** One side's own dimensions and amounts, without the side's prefix. A's amounts are negated. */
    private String signedValues(String side) {
        return Stream.concat(
                        dimensionColumns("", 0, own).stream().map(name -> side + name + " AS " + name),
                        amountColumns("").stream()
                                .map(name -> (side.equals(A) ? "-" : "") + side + name + " AS " + name))
                .collect(joining(", "));
    }

    private List<ChangeTotals.Cell> cells(long changeCount) {
        String calendar = " FILTER (WHERE coalesce(_bday, _aday) BETWEEN DATE '0001-01-01' AND DATE '9999-12-31')";
        Map<String, String> columns = new LinkedHashMap<>();
        columns.put("cause", "_cause");
        columns.put("matters", "_matters");
        columns.put("changes", "count(*)");
        columns.put("first_day", "min(coalesce(_bday, _aday))" + calendar);
        columns.put("last_day", "max(coalesce(_bday, _aday))" + calendar);
        for (String side : List.of(A, B)) {
            columns.put(side, side);
            dimensionColumns(side, own, dimensions).forEach(key -> columns.put(key, key));
            amountColumns(side).forEach(amount -> columns.put(amount, "sum(" + amount + ")"));
        }
        requireFewEnoughCells(columns.values(), changeCount);
        Function<NamedRow, Optional<ChangeTotals.Side>> before = sideReader(A);
        Function<NamedRow, Optional<ChangeTotals.Side>> after = sideReader(B);
        return Values.queryByName(
                access.database(),
                columns,
                "FROM " + table + " GROUP BY ALL ORDER BY ALL",
                access.progress(),
                row -> new ChangeTotals.Cell(
                        Cause.of(row.text("cause")),
                        before.apply(row),
                        after.apply(row),
                        row.isTrue("matters"),
                        row.number("changes"),
                        Optional.ofNullable(row.get("first_day"))
                                .map(day -> new Contribution.DayRange(
                                        LocalDate.parse(day), LocalDate.parse(row.text("last_day"))))));
    }

    private void requireFewEnoughCells(Collection<String> items, long changeCount) {
        long most = GroupLimit.ofCells(dimensions - own, parts).groups();
        String cells = "SELECT count(*) FROM (SELECT " + String.join(", ", items) + " FROM " + table + " GROUP BY ALL)";
        if (changeCount > most && access.database().number(cells, access.progress()) > most) {
            throw new UserException(
                    "The changed rows fall into more than " + Plural.of(most, "combination") + " of dimensions.",
                    "Add a filter, or name fewer dimensions.");
        }
    }

    private Function<NamedRow, Optional<ChangeTotals.Side>> sideReader(String side) {
        List<String> keys = dimensionColumns(side, own, dimensions);
        List<String> amounts = amountColumns(side);
        return row -> row.isTrue(side)
                ? Optional.of(new ChangeTotals.Side(row.get(keys), ChangeTotals.amounts(row.get(amounts))))
                : Optional.empty();
    }

    private static List<String> dimensionColumns(String prefix, int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> prefix + "g" + i).toList();
    }

    private List<String> amountColumns(String prefix) {
        return IntStream.range(0, parts).mapToObj(i -> prefix + "v" + i).toList();
    }
}
