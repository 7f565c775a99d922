package io.driftscope.findings.effect;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.Effect;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.shape.TableShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;

/** Stands in for rows that never arrived with earlier rows of the same segment, moved to the days that lack them. */
public record BorrowRows(List<Shortfall> shortfalls, OwnRows donors) implements Correction {
    /**
     * The rows that one load lacks.
     *
     * @param day their event day, counted from 1970-01-01
     */
    public record Shortfall(Load load, long day, Uncertain rows) {}

    public double expectedRows() {
        return shortfalls.stream()
                .mapToDouble(shortfall -> shortfall.rows().expected())
                .sum();
    }

    /** What is still missing once a share of the rows has arrived after all. */
    public BorrowRows less(double arrived) {
        return new BorrowRows(
                shortfalls.stream()
                        .map(each -> new Shortfall(
                                each.load(),
                                each.day(),
                                new Uncertain(
                                        (1 - arrived) * each.rows().expected(),
                                        each.rows().deviation())))
                        .toList(),
                donors);
    }

    public DayRange days() {
        LongSummaryStatistics days =
                shortfalls.stream().mapToLong(Shortfall::day).summaryStatistics();
        return DayRange.ofEpochDays(days.getMin(), days.getMax());
    }

    @Override
    public List<OwnRows> touched() {
        return List.of();
    }

    @Override
    public List<TableColumn> reads() {
        return List.of();
    }

    @Override
    public Optional<Effect.Method> method() {
        return Optional.of(Effect.Method.EARLIER_ROWS);
    }

    @Override
    public String apply(String held, Undoing undoing, Draw draw) {
        List<Shortfall> own = shortfalls.stream()
                .filter(shortfall -> undoing.holds(shortfall.load()))
                .toList();
        List<String> ranges = new ArrayList<>();
        long taken = 0;
        for (Shortfall shortfall : own) {
            // The loads' errors are independent, so that of their sum grows only with the root of their number.
            long rows =
                    Math.max(0, Math.round(shortfall.rows().at(new Draw(0, draw.deviation() / Math.sqrt(own.size())))));
            ranges.add("(" + shortfall.day() + ", " + taken + ", " + (taken + rows) + ")");
            taken += rows;
        }
        if (taken == 0) {
            return held;
        }
        TableShape shape = undoing.shape();
        Map<TableColumn, String> replaced = new HashMap<>();
        shape.time().ifPresent(time -> replaced.putAll(time.movedBy("to_days(CAST(_lacking - _day AS INTEGER))")));
        Slots.except(undoing.columns(), Slots.union(shape.dimensions(), shape.measures())).stream()
                .filter(column -> shape.content().contains(column)
                        && (column.kind() == TableColumn.Kind.TEXT || column.kind() == TableColumn.Kind.WHOLE))
                .filter(column -> !shape.timeColumns().contains(column))
                .forEach(column -> replaced.put(column, renewed(column, shape, held)));
        if (shape.hasSurrogateKey()) {
            TableColumn key = shape.key().get(0);
            replaced.put(
                    key,
                    key.isNumber()
                            ? Sql.cast("-1 - _number", key.type().name())
                            : Sql.cast(
                                    "md5(CAST(_number AS VARCHAR))", key.type().name()));
        }
        String lent = undoing.donors(donors);
        return Sql.fill(
                """
                ${columns} FROM (${held})
                UNION ALL
                ${borrowed} FROM (
                    SELECT *, ${donor} AS _donor
                    FROM (SELECT _lacking, unnest(range(_first, _end)) AS _number FROM (VALUES ${ranges}) AS days(_lacking, _first, _end))
                ) JOIN ${donors} USING (_donor)""",
                Map.of(
                        "columns", undoing.select(Map.of()),
                        "held", held,
                        "borrowed", undoing.selectChanged(replaced),
                        "donor", Undoing.donorOf("_number", lent, draw),
                        "ranges", String.join(", ", ranges),
                        "donors", lent));
    }

    /**
     * An id that the table has on one day only, such as a session's or a one-time customer's, stands for another that it
     * has never seen. Borrowed as it is, it would add nothing to a distinct count.
     */
    private static String renewed(TableColumn column, TableShape shape, String held) {
        String hash = "hash(" + column.slot() + ", _lacking)";
        return Sql.fill(
                "CASE WHEN ${id} IN (SELECT ${id} FROM (${held}) GROUP BY 1 HAVING ${days} = 1) THEN ${another} ELSE ${id} END",
                Map.of(
                        "id",
                        column.slot(),
                        "held",
                        held,
                        "days",
                        shape.time()
                                .map(time -> "count(DISTINCT " + time.day() + ")")
                                .orElse("count(*)"),
                        "another",
                        "TRY_"
                                + Sql.cast(
                                        column.isNumber()
                                                ? "-1 - CAST(" + hash + " % " + Integer.MAX_VALUE + " AS BIGINT)"
                                                : "md5(CAST(" + hash + " AS VARCHAR))",
                                        column.type().name())));
    }
}
