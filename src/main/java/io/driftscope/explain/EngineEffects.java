package io.driftscope.explain;

import static java.util.Objects.requireNonNull;

import io.driftscope.diff.Change;
import io.driftscope.diff.EngineRows;
import io.driftscope.diff.MetricParts;
import io.driftscope.diff.RemoteTable;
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
    private record Half(List<@Nullable String> values, ChangedRows.Day day, List<BigDecimal> amounts) {}

    private final Inquest inquest;
    private final RemoteTable remote;
    private final List<String> dimensions;
    private final int own;
    private final int parts;

    EngineEffects(Inquest inquest, RemoteTable remote, List<String> searched) {
        this.inquest = inquest;
        this.remote = remote;
        this.dimensions = Stream.concat(inquest.question().dimensions().stream(), searched.stream())
                .toList();
        this.own = inquest.question().dimensions().size();
        this.parts = inquest.parts().parts().size();
    }

    ChangedRows summary() {
        long start = System.nanoTime();
        Written written = write();
        List<ChangedRows.GroupSum> groups = new ArrayList<>();
        List<ChangedRows.Cell> cells = new ArrayList<>();
        Map<LocalDate, Long> late = new HashMap<>();
        Optional<LocalDate> latest = Optional.empty();
        long all = 0;
        long repeated = 0;
        int totals = FIRST_SIDE + (2 * (2 + dimensions.size()));
        for (List<@Nullable String> row :
                remote.engine().query(written.sql(), inquest.progress()).rows()) {
            Cause cause = Cause.of(requireNonNull(row.get(0)));
            long rows = Long.parseLong(requireNonNull(row.get(totals)));
            Optional<Half> before = half(row, written, FIRST_SIDE, totals + 5);
            Optional<Half> after = half(row, written, FIRST_SIDE + 2 + dimensions.size(), totals + 5 + parts);
            before.ifPresent(half -> groups.add(new ChangedRows.GroupSum(
                    half.values().subList(0, own),
                    cause,
                    half.day(),
                    cause == Cause.RESTATED ? 0 : rows,
                    half.amounts().stream().map(BigDecimal::negate).toList())));
            after.ifPresent(half -> groups.add(
                    new ChangedRows.GroupSum(half.values().subList(0, own), cause, half.day(), rows, half.amounts())));
            cells.add(new ChangedRows.Cell(
                    cause,
                    before.map(this::searched),
                    after.map(this::searched),
                    Boolean.parseBoolean(row.get(1)),
                    rows,
                    day(row.get(totals + 2))
                            .flatMap(
                                    first -> day(row.get(totals + 3)).map(last -> new Finding.DayRange(first, last)))));
            day(row.get(2)).ifPresent(day -> late.merge(day, rows, Long::sum));
            latest = day(row.get(totals + 4));
            all += rows;
            repeated += Long.parseLong(requireNonNull(row.get(totals + 1)));
        }
        return new ChangedRows(groups, cells, all, repeated, latest, late, remote.cost(start));
    }

    private Written write() {
        Question wide = inquest.asking(
                Stream.concat(
                                inquest.parts().parts().stream(),
                                inquest.question().metrics().stream()
                                        .filter(metric -> inquest.parts().form() == MetricParts.Form.OTHER))
                        .toList(),
                dimensions);
        return new EngineRows(
                        inquest.session(),
                        inquest.comparison(),
                        inquest.basis().matching(),
                        inquest.basis().eventTime())
                .with(
                        wide,
                        inquest.progress(),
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
                    inquest.question().zone()));
        }
        return Optional.of(new Half(
                values,
                ChangedRows.Day.valueOf(requireNonNull(row.get(start + 1)).strip()),
                IntStream.range(amounts, amounts + parts)
                        .mapToObj(i -> Change.number(row.get(i)).orElse(BigDecimal.ZERO))
                        .toList()));
    }

    private ChangedRows.Side searched(Half half) {
        return new ChangedRows.Side(half.values().subList(own, dimensions.size()), half.amounts());
    }

    private static Optional<LocalDate> day(@Nullable String text) {
        return Optional.ofNullable(text)
                .filter(day -> day.matches("\\d{4}-\\d\\d-\\d\\d"))
                .map(LocalDate::parse);
    }
}
