package io.driftscope.explain;

import static java.util.Objects.requireNonNull;

import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.MetricParts;
import io.driftscope.compute.remote.EngineRows;
import io.driftscope.compute.remote.RemoteTable;
import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.CausesSql;
import io.driftscope.engine.sql.ValueText;
import io.driftscope.question.Question;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The changed rows of a question, added up by an engine. Only the sums come back. */
final class EngineEffects {
    private static final int FIRST_SIDE = 3;

    private record Written(String sql, List<SqlType> types) {}

    /** One side of a row of the result. */
    private record Half(List<@Nullable String> values, ChangeTotals.Day day, List<BigDecimal> amounts) {}

    private final ExplainContext context;
    private final RemoteTable remote;
    private final List<String> dimensions;
    private final int own;
    private final int parts;

    EngineEffects(ExplainContext context, RemoteTable remote, List<String> searched) {
        this.context = context;
        this.remote = remote;
        this.dimensions = Stream.concat(context.question().dimensions().stream(), searched.stream())
                .toList();
        this.own = context.question().dimensions().size();
        this.parts = context.parts().parts().size();
    }

    ChangeTotals summary() {
        long start = System.nanoTime();
        Written written = write();
        List<ChangeTotals.GroupSum> groups = new ArrayList<>();
        List<ChangeTotals.Cell> cells = new ArrayList<>();
        Map<LocalDate, Long> late = new HashMap<>();
        Optional<LocalDate> latest = Optional.empty();
        long all = 0;
        long repeated = 0;
        int totals = FIRST_SIDE + (2 * (2 + dimensions.size()));
        for (List<@Nullable String> row :
                remote.engine().query(written.sql(), context.progress()).rows()) {
            Cause cause = Cause.of(requireNonNull(row.get(0)));
            long rows = Long.parseLong(requireNonNull(row.get(totals)));
            Optional<Half> before = half(row, written, FIRST_SIDE, totals + 5);
            Optional<Half> after = half(row, written, FIRST_SIDE + 2 + dimensions.size(), totals + 5 + parts);
            before.ifPresent(half -> groups.add(new ChangeTotals.GroupSum(
                    half.values().subList(0, own),
                    cause,
                    half.day(),
                    cause == Cause.RESTATED ? 0 : rows,
                    half.amounts().stream().map(BigDecimal::negate).toList())));
            after.ifPresent(half -> groups.add(
                    new ChangeTotals.GroupSum(half.values().subList(0, own), cause, half.day(), rows, half.amounts())));
            cells.add(new ChangeTotals.Cell(
                    cause,
                    before.map(this::searched),
                    after.map(this::searched),
                    Boolean.parseBoolean(row.get(1)),
                    rows,
                    day(row.get(totals + 2))
                            .flatMap(first ->
                                    day(row.get(totals + 3)).map(last -> new Contribution.DayRange(first, last)))));
            day(row.get(2)).ifPresent(day -> late.merge(day, rows, Long::sum));
            latest = day(row.get(totals + 4));
            all += rows;
            repeated += Long.parseLong(requireNonNull(row.get(totals + 1)));
        }
        return new ChangeTotals(groups, cells, all, repeated, latest, late, remote.cost(start));
    }

    private Written write() {
        Question wide = context.asking(
                Stream.concat(
                                context.parts().parts().stream(),
                                context.question().metrics().stream()
                                        .filter(metric -> context.parts().form() == MetricParts.Form.OTHER))
                        .toList(),
                dimensions);
        return new EngineRows(
                        context.session(),
                        context.comparison(),
                        context.basis().matching(),
                        context.basis().eventTime())
                .with(
                        wide,
                        context.progress(),
                        rows -> new Written(
                                CausesSql.of(rows, parts, own, remote.target()), CausesSql.dimensionTypes(rows)));
    }

    private Optional<Half> half(List<@Nullable String> row, Written written, int start, int amounts) {
        if (!Boolean.parseBoolean(row.get(start))) {
            return Optional.empty();
        }
        List<@Nullable String> values = new ArrayList<>();
        for (int i = 0; i < dimensions.size(); i++) {
            values.add(ValueText.fromEngine(
                    row.get(start + 2 + i),
                    written.types().get(i),
                    context.question().zone()));
        }
        return Optional.of(new Half(
                values,
                ChangeTotals.Day.valueOf(requireNonNull(row.get(start + 1)).strip()),
                IntStream.range(amounts, amounts + parts)
                        .mapToObj(i -> Change.number(row.get(i)).orElse(BigDecimal.ZERO))
                        .toList()));
    }

    private ChangeTotals.Side searched(Half half) {
        return new ChangeTotals.Side(half.values().subList(own, dimensions.size()), half.amounts());
    }

    private static Optional<LocalDate> day(@Nullable String text) {
        return Optional.ofNullable(text)
                .filter(day -> day.matches("\\d{4}-\\d\\d-\\d\\d"))
                .map(LocalDate::parse);
    }
}
