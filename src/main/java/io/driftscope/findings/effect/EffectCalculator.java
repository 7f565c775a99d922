package io.driftscope.findings.effect;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.MetricOverRows;
import io.driftscope.compute.changes.RowPath;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Effect;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.profile.ChangeTables;
import io.driftscope.findings.profile.DayRanges;
import io.driftscope.findings.profile.LoadProfile;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.read.EventDays;
import io.driftscope.findings.read.LoadHistory;
import io.driftscope.findings.read.SampleRule;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.read.Workspace;
import io.driftscope.findings.shape.EventTime;
import io.driftscope.findings.shape.TableShape;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes one metric with and without a finding. */
public final class EffectCalculator {
    /** Up to this many rows are read once and kept for all draws. More are read again for each of a few. */
    private static final long MAX_STORED_ROWS = 5_000_000;
    /** A sum of doubles comes out differently in its last digits when the rows are added in another order. */
    private static final BigDecimal ROUNDING = new BigDecimal("1e-11");

    /** The draws miss the error of the method itself, so a range reaches at least this share of the effect each way. */
    private static final BigDecimal MIN_MARGIN_OF_SUMS = new BigDecimal("0.03");
    /** Distinct counts and percentiles turn on how like the lost rows the borrowed ones are, which is less certain. */
    private static final BigDecimal MIN_MARGIN = new BigDecimal("0.15");

    private final Workspace workspace;
    private final TableRows rows;
    private final TableShape shape;
    private final ChangeTables changes;
    private final MetricOverRows metric;
    private final MetricDiff diff;
    private final Measure measure;
    private final Change total;
    private final List<TableColumn> asked;

    /** @param diff complete, with the one metric that {@code metric} computes at this position */
    public EffectCalculator(
            Workspace workspace,
            TableRows rows,
            TableShape shape,
            ChangeTables changes,
            MetricOverRows metric,
            MetricDiff diff,
            int position) {
        this.workspace = workspace;
        this.rows = rows;
        this.shape = shape;
        this.changes = changes;
        this.metric = metric;
        this.diff = diff;
        this.measure = diff.measures().get(position);
        this.total = diff.total().change(position);
        this.asked = metric.paths().stream()
                .flatMap(path -> rows.under(path).stream())
                .distinct()
                .toList();
    }

    /** The columns that the metric and its filters read. */
    public List<TableColumn> asked() {
        return asked;
    }

    /** The effect of a finding that touches nothing which the metric reads. */
    public Effect none() {
        return new Effect(Change.between(total.after(), total.after(), measure), Optional.empty(), Optional.empty());
    }

    /**
     * The effect of one finding.
     *
     * @param inA present where A holds a fault that has been repaired since
     */
    public Effect of(LoadHistory loads, Correction inB, Optional<Correction> inA) {
        workspace.progress().report("Measuring the effect of the findings", Progress.UNKNOWN);
        List<Change> atB = inB.equals(Correction.NONE)
                ? List.of(none().atB())
                : draws(inB, diff.comparison().b(), total.after(), loads.size());
        Optional<List<Change>> atA =
                inA.map(correction -> draws(correction, diff.comparison().a(), total.before(), loads.firstJudged()));
        List<BigDecimal> amounts = IntStream.range(
                        0, Math.max(atB.size(), atA.map(List::size).orElse(0)))
                .mapToObj(draw -> new Effect(
                        atB.get(draw % atB.size()), atA.map(all -> all.get(draw % all.size())), Optional.empty()))
                .flatMap(effect -> effect.amount().stream())
                .sorted()
                .toList();
        Effect point = new Effect(average(atB), atA.map(this::average), Optional.empty());
        return new Effect(
                point.atB(),
                point.atA(),
                inB.method()
                        .or(() -> inA.flatMap(Correction::method))
                        .filter(method -> amounts.stream().anyMatch(amount -> amount.signum() != 0))
                        .map(method -> range(point.amount().orElse(amounts.get(0)), amounts, method)));
    }

    private Effect.Estimate range(BigDecimal amount, List<BigDecimal> draws, Effect.Method method) {
        BigDecimal margin = amount.abs().multiply(measure.additive() ? MIN_MARGIN_OF_SUMS : MIN_MARGIN);
        return new Effect.Estimate(
                draws.get(0).min(amount.subtract(margin)),
                draws.get(draws.size() - 1).max(amount.add(margin)),
                method);
    }

    private Change average(List<Change> draws) {
        List<BigDecimal> values = draws.stream()
                .flatMap(draw -> Change.number(draw.before()).stream())
                .toList();
        if (draws.stream().distinct().count() == 1 || values.size() < draws.size()) {
            return draws.get(0);
        }
        int scale = values.stream().mapToInt(BigDecimal::scale).max().orElseThrow();
        BigDecimal mean = values.stream()
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(BigDecimal.valueOf(values.size()), scale, RoundingMode.HALF_EVEN);
        return Change.between(mean.toPlainString(), draws.get(0).after(), measure);
    }

    private List<Change> draws(Correction correction, Version side, @Nullable String actual, int loads) {
        List<TableColumn> columns = Stream.of(
                        asked,
                        shape.key(),
                        shape.timeColumns(),
                        correction.reads(),
                        rows.columns().subList(0, 1))
                .flatMap(List::stream)
                .distinct()
                .toList();
        rows.requireMetric(side, asked);
        Undoing undoing = new Undoing(workspace, shape, changes, columns, loads);
        // A sum changes by as much as the days that a finding touches do, so the other days need not be read.
        Optional<List<Long>> days = measure.additive() && Change.number(actual).isPresent()
                ? touchedDays(correction, undoing)
                : Optional.empty();
        TableRows.Selected selected = days.filter(List::isEmpty).isPresent()
                ? rows.held(side.table().empty(), columns, Optional.empty(), SampleRule.ALL)
                : rows.held(
                        side.whole(),
                        columns,
                        days.map(
                                some -> new EventDays(shape.time().orElseThrow().column(), DayRanges.covering(some))),
                        SampleRule.ALL);
        boolean stores = selected.count() <= MAX_STORED_ROWS;
        String read = undoing.select(Map.of()) + " FROM (" + selected.sql() + ")";
        String held = stores ? "FROM " + undoing.table(read) : read;
        BigDecimal untouched = days.isPresent()
                ? amountOf(actual).subtract(amountOf(metric.of(side, held, this::valueOf)))
                : BigDecimal.ZERO;
        List<Change> results = new ArrayList<>();
        for (Draw draw : correction.method().isEmpty() ? Draw.EXACT : stores ? Draw.SEVERAL : Draw.FEW) {
            String value = metric.of(side, correction.apply(held, undoing, draw), this::valueOf);
            results.add(withoutNoise(Change.between(
                    days.isPresent() ? untouched.add(amountOf(value)).toPlainString() : value, actual, measure)));
        }
        undoing.dropTables();
        return results;
    }

    private static BigDecimal amountOf(@Nullable String value) {
        return Change.number(value).orElse(BigDecimal.ZERO);
    }

    private Change withoutNoise(Change change) {
        boolean isNoise = measure.type().isFloating()
                && change.amount()
                        .filter(moved -> moved.abs()
                                        .compareTo(
                                                amountOf(change.after()).abs().multiply(ROUNDING))
                                <= 0)
                        .isPresent();
        return isNoise ? Change.between(change.after(), change.after(), measure) : change;
    }

    /** Before and after each change. Empty if the table or one of the rows has no event time. */
    private Optional<List<Long>> touchedDays(Correction correction, Undoing undoing) {
        if (shape.time().isEmpty()) {
            return correction.touched().isEmpty() ? Optional.of(List.of()) : Optional.empty();
        }
        EventTime time = shape.time().get();
        Set<Long> days = new TreeSet<>();
        for (OwnRows own : correction.touched()) {
            days.addAll(workspace.query(
                    "SELECT DISTINCT coalesce(unnest([_day, CASE WHEN " + RowKind.UPDATED.test() + " THEN "
                            + time.day(UpdateKind.after(time.column())) + " ELSE _day END]), " + LoadProfile.UNDATED
                            + ") FROM " + undoing.own(own),
                    row -> row.getLong(1)));
        }
        return days.stream().allMatch(DayRanges::isOrdinary) ? Optional.of(List.copyOf(days)) : Optional.empty();
    }

    /** A struct is put together again from its fields. */
    private String valueOf(RowPath path) {
        return packed(rows.under(path), path.fields().size());
    }

    private String packed(List<TableColumn> columns, int depth) {
        if (columns.isEmpty() || rows.pathOf(columns.get(0)).fields().size() == depth) {
            return columns.stream().map(TableColumn::slot).findFirst().orElse("NULL");
        }
        Map<String, List<TableColumn>> fields = new LinkedHashMap<>();
        columns.forEach(
                column -> fields.computeIfAbsent(rows.pathOf(column).fields().get(depth), name -> new ArrayList<>())
                        .add(column));
        return "CASE WHEN "
                + Sql.any(columns.stream()
                        .map(column -> column.slot() + " IS NOT NULL")
                        .toList())
                + fields.entrySet().stream()
                        .map(field -> Sql.identifier(field.getKey()) + " := " + packed(field.getValue(), depth + 1))
                        .collect(joining(", ", " THEN struct_pack(", ") END"));
    }
}
