package io.driftscope.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.driftscope.compute.Values;
import io.driftscope.compute.changes.AskedChanges;
import io.driftscope.compute.changes.ChangeSet;
import io.driftscope.compute.changes.KeyCopies;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowCauseSql;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Dimension;
import io.driftscope.compute.metric.GroupLimit;
import io.driftscope.compute.metric.MetricParts;
import io.driftscope.duckdb.Sql;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Expression;
import io.driftscope.question.Question;
import io.driftscope.question.Term;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table with a row for each change under the question: its cause, and on either side its dimensions, its event day
 * and what it adds to each part of the metric. Good for one turn at the database.
 */
final class Effects {
    static final String CAUSE = AskedChanges.CAUSE;

    private static final String A = "_a";
    private static final String B = "_b";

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
        this.causes = new RowCauseSql(access, changes, context.basis().eventTime());
        this.own = context.question().dimensions().size();
        this.dimensions = own + searched.size();
        this.parts = context.parts().parts().size();
        Question wide = context.asking(
                Stream.concat(context.parts().parts().stream(), context.question().metrics().stream())
                        .toList(),
                Stream.concat(context.question().dimensions().stream(), searched.stream())
                        .toList());
        this.table =
                changes.derive(List.of(wide, own, context.basis().eventTime()), () -> query(wide), access.progress());
    }

    private String query(Question wide) {
        AskedChanges asked = access.ask(changes, wide);
        List<Term> metrics = asked.terms(Question.Part.METRIC);
        Map<String, String> perSide = new LinkedHashMap<>();
        IntStream.range(0, dimensions)
                .forEach(i -> perSide.put("g" + i, "any_value(" + AskedChanges.dimension(i) + ")"));
        IntStream.range(0, parts)
                .forEach(i -> perSide.put(
                        "v" + i,
                        "coalesce(" + DuckDbRenderer.render(metrics.get(i).expression()) + ", 0)"));
        perSide.put(
                "day",
                context.basis()
                        .eventTime()
                        .map(name -> "any_value("
                                + RowCauseSql.day(changes.layout().path(name, "the event time"), RowColumn.ROW) + ")")
                        .orElse("CAST(NULL AS DATE)"));
        List<String> telling =
                IntStream.range(0, parts).mapToObj(i -> "v" + i).collect(Collectors.toCollection(ArrayList::new));
        if (context.parts().form() == MetricParts.Form.OTHER) {
            perSide.put(
                    "inputs",
                    metrics.get(parts)
                            .expression()
                            .descendants()
                            .filter(asked::isSlot)
                            .map(slot -> ", " + DuckDbRenderer.render(slot))
                            .collect(joining("", "any_value(hash(0", "))")));
            telling.add("inputs");
        }
        String sides = "SELECT _change, _after"
                + perSide.entrySet().stream()
                        .map(item -> ", " + item.getValue() + " AS " + item.getKey())
                        .collect(joining())
                + " FROM (" + asked.sides(Optional.empty()) + ") GROUP BY _change, _after";
        String paired = "SELECT _change, bool_or(NOT _after) AS _a, bool_or(_after) AS _b"
                + perSide.keySet().stream()
                        .map(name -> ", any_value(" + name + ") FILTER (WHERE NOT _after) AS " + A + name
                                + ", any_value(" + name + ") FILTER (WHERE _after) AS " + B + name)
                        .collect(joining())
                + " FROM (" + sides + ") GROUP BY _change";
        String matters = telling.stream()
                .map(name -> " OR " + A + name + " IS DISTINCT FROM " + B + name)
                .collect(joining("", CAUSE + " <> 'restated'", ""));
        return "SELECT *, " + matters + " AS _matters FROM (" + paired + ") JOIN (SELECT _change, " + CAUSE + " FROM ("
                + access.ask(changes, context.question()).changes(Optional.of(causes)) + ")) USING (_change)";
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

    /** SQL for the {@code _change} of each change that has the cause, lies in the place and bears on the metric. */
    String changesIn(Cause cause, Place place, List<Dimension> searched) {
        String inPlace = Stream.of(A, B)
                .map(side -> place
                        .filters(dimension -> new Dimension(
                                "", "", side + "g" + (own + searched.indexOf(dimension)), dimension.type()))
                        .stream()
                        .map(filter -> " AND " + filter)
                        .collect(joining("", " AND (NOT " + side + " OR (true", "))")))
                .collect(joining());
        return "SELECT _change FROM " + table + " WHERE _matters AND " + CAUSE + " = " + Sql.string(cause.id())
                + inPlace;
    }

    private Map<LocalDate, Long> lateByDay() {
        return access
                .database()
                .query(
                        "SELECT CAST(_bday AS VARCHAR), count(*) FROM " + table + " WHERE " + CAUSE
                                + " = 'late' AND _bday >= DATE '0001-01-01' GROUP BY ALL",
                        access.progress(),
                        row -> Map.entry(LocalDate.parse(row.getString(1)), row.getLong(2)))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private List<ChangeTotals.GroupSum> groups(Optional<LocalDate> latestDay) {
        String known =
                latestDay.map(day -> "_day <= DATE '" + day + "'").orElse("false");
        String sides = Stream.of(A, B)
                .map(side -> "SELECT " + CAUSE + ", " + side + "day AS _day, "
                        // An update that stays in its group is one row there, and not two.
                        + (side.equals(B) ? "true" : CAUSE + " <> 'restated'") + " AS _counts"
                        + IntStream.range(0, own)
                                .mapToObj(i -> ", " + side + "g" + i + " AS g" + i)
                                .collect(joining())
                        + IntStream.range(0, parts)
                                .mapToObj(i -> ", " + (side.equals(A) ? "-" : "") + side + "v" + i + " AS v" + i)
                                .collect(joining())
                        + " FROM " + table + " WHERE " + side)
                .collect(joining(" UNION ALL "));
        List<String> items = new ArrayList<>(List.of(
                CAUSE,
                "CASE WHEN _day IS NULL THEN 'UNDATED' WHEN " + known + " THEN 'KNOWN' ELSE 'NEW' END",
                "count(*) FILTER (WHERE _counts)"));
        IntStream.range(0, own).forEach(i -> items.add("g" + i));
        IntStream.range(0, parts).forEach(i -> items.add("sum(v" + i + ")"));
        return Values.querySql(
                access.database(),
                items,
                "FROM (" + sides + ") GROUP BY ALL",
                access.progress(),
                row -> new ChangeTotals.GroupSum(
                        Values.copyOf(row.subList(3, 3 + own)),
                        Cause.of(text(row, 0)),
                        ChangeTotals.Day.valueOf(text(row, 1)),
                        Long.parseLong(text(row, 2)),
                        amounts(row, 3 + own)));
    }

    private List<ChangeTotals.Cell> cells(long changeCount) {
        String calendar = " FILTER (WHERE coalesce(_bday, _aday) BETWEEN DATE '0001-01-01' AND DATE '9999-12-31')";
        List<String> items = new ArrayList<>(List.of(
                CAUSE,
                "_matters",
                "count(*)",
                "min(coalesce(_bday, _aday))" + calendar,
                "max(coalesce(_bday, _aday))" + calendar));
        int first = items.size();
        for (String side : List.of(A, B)) {
            items.add(side);
            IntStream.range(own, dimensions).forEach(i -> items.add(side + "g" + i));
            IntStream.range(0, parts).forEach(i -> items.add("sum(" + side + "v" + i + ")"));
        }
        requireFewEnoughCells(items, changeCount);
        return Values.querySql(
                access.database(),
                items,
                "FROM " + table + " GROUP BY ALL ORDER BY ALL",
                access.progress(),
                row -> new ChangeTotals.Cell(
                        Cause.of(text(row, 0)),
                        side(row, first),
                        side(row, first + ((items.size() - first) / 2)),
                        Boolean.parseBoolean(row.get(1)),
                        Long.parseLong(text(row, 2)),
                        Optional.ofNullable(row.get(3))
                                .map(day -> new Contribution.DayRange(
                                        LocalDate.parse(day), LocalDate.parse(text(row, 4))))));
    }

    private void requireFewEnoughCells(List<String> items, long changeCount) {
        long most = GroupLimit.ofCells(dimensions - own, parts).groups();
        String cells = "SELECT count(*) FROM (SELECT " + String.join(", ", items) + " FROM " + table + " GROUP BY ALL)";
        if (changeCount > most
                && access.database().number(cells, access.progress()) > most) {
            throw new UserException(
                    "The changed rows fall into more than " + Plural.of(most, "combination") + " of dimensions.",
                    "Add a filter, or name fewer dimensions.");
        }
    }

    private Optional<ChangeTotals.Side> side(List<@Nullable String> row, int start) {
        int values = start + 1 + dimensions - own;
        return Boolean.parseBoolean(row.get(start))
                ? Optional.of(
                        new ChangeTotals.Side(Values.copyOf(row.subList(start + 1, values)), amounts(row, values)))
                : Optional.empty();
    }

    private List<BigDecimal> amounts(List<@Nullable String> row, int start) {
        return List.copyOf(IntStream.range(start, start + parts)
                .mapToObj(i -> Change.number(row.get(i)).orElse(BigDecimal.ZERO))
                .toList());
    }

    private static String text(List<@Nullable String> row, int column) {
        return requireNonNull(row.get(column));
    }
}
