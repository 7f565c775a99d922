package io.driftscope.findings.detect.series;

import io.driftscope.findings.TableColumn;
import io.driftscope.findings.effect.Uncertain;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;

/** Compares one period, as a load left it, with the periods before it in the same version. So revisions cause no steps. */
// The arrays hold many numbers, and are never compared. Ordinals stand for the constants in arrays and in our own SQL.
@SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"})
final class PeriodScan {
    /** A period is judged if it has this many before it. An entity that is in all of those is a regular one. */
    static final int MIN_PERIODS = 6;

    /** A period is missing where the next comes after this many times the usual length of one. */
    private static final double GAP = 1.5;
    /** Whole numbers are taken for counts, which vary by this much even where they are usually zero. */
    private static final double COUNT_SLACK = 5;

    /** @param entities for each entity that has a new value, its score in each {@link Deviation} */
    record Scores(Map<Integer, double[]> entities, double[] sum) {}

    private final SeriesLayout layout;
    private final SeriesGrid grid;
    private final int position;
    private final Optional<PeriodCells> former;
    private final List<Nature> natures;
    private final List<Identity> identities;
    private final int season;
    /** Whether periods are missing just before this one, so that its steps span several. */
    private final boolean followsGap;

    private final List<PeriodCells> past;

    /** @param former the same period before the load */
    PeriodScan(
            SeriesLayout layout,
            SeriesGrid grid,
            int position,
            Optional<PeriodCells> former,
            List<Nature> natures,
            List<Identity> identities) {
        this.identities = identities;
        this.layout = layout;
        this.grid = grid;
        this.position = position;
        this.former = former;
        this.natures = natures;
        this.season = grid.season(layout, position);
        this.followsGap = layout.isDated() && cells().period() - previous().period() > GAP * layout.step();
        this.past = grid.lookBack(layout, position);
    }

    PeriodCells cells() {
        return grid.get(position);
    }

    PeriodCells previous() {
        return grid.get(position - 1);
    }

    /** The period so many before this one, or the oldest that is held. */
    long periodBefore(int count) {
        return grid.get(Math.max(0, position - count)).period();
    }

    boolean isNewPeriod() {
        return former.isEmpty();
    }

    Nature nature(int measure) {
        return natures.get(measure);
    }

    boolean isNewRow(int entity) {
        return former.filter(cells -> cells.has(entity)).isEmpty();
    }

    /** Whether the load gave the cell its first value. */
    boolean isFirstValue(int column, int entity) {
        return isNewRow(entity)
                || (Double.isNaN(formerValue(column, entity)) && !Double.isNaN(cells().value(column, entity)));
    }

    double formerValue(int column, int entity) {
        return former.map(cells -> cells.value(column, entity)).orElse(Double.NaN);
    }

    OwnSeries series(int measure, int entity) {
        return OwnSeries.of(past, measure, entity, nature(measure), season);
    }

    Scores scores(int measure) {
        Map<Integer, double[]> scores = new LinkedHashMap<>();
        double[] ofSum = new double[Deviation.values().length];
        int[] changed = cells().entities()
                .filter(entity -> isNewRow(entity)
                        || Double.compare(formerValue(measure, entity), cells().value(measure, entity)) != 0)
                .toArray();
        if (changed.length == 0) {
            return new Scores(scores, ofSum);
        }
        Map<Integer, OwnSeries> known = new HashMap<>();
        cells().entities().forEach(entity -> known.put(entity, series(measure, entity)));
        known.values().removeIf(series -> !series.isKnown());
        double average =
                known.values().stream().mapToDouble(OwnSeries::high).average().orElse(0);
        double slack = slack(measure);
        for (int entity : changed) {
            OwnSeries series = known.get(entity);
            double value = cells().value(measure, entity);
            if (series == null) {
                continue;
            }
            if (Double.isNaN(value) && isNewRow(entity) && series.isAlwaysFilled()) {
                double[] lost = new double[ofSum.length];
                lost[Deviation.NULL.ordinal()] = 1;
                scores.put(entity, lost);
            } else if (!Double.isNaN(value)
                    && (isFirstValue(measure, entity) || isMuchChanged(measure, entity, series))) {
                double[] own = series.scores(value, slack, average);
                own[Deviation.BREAKS_SUM.ordinal()] = blame(measure, entity);
                scores.put(entity, own);
            }
        }
        // A column that has never moved, such as a rate that is set once a year, has no usual size of move.
        // Nor has a running total across an unusual gap.
        if (average == 0 || (followsGap && nature(measure) == Nature.RUNNING_TOTAL && rows().gap() > GAP)) {
            scores.values().forEach(each -> Arrays.fill(each, Deviation.UP.ordinal(), each.length, 0));
        } else if (scores.size() > 1 && 2 * scores.size() > cells().size()) {
            ofSum = scoresOfSum(measure, scores.keySet(), slack);
        }
        for (Deviation deviation : List.of(Deviation.NULL, Deviation.PLACEHOLDER)) {
            double count = scores.values().stream()
                    .mapToDouble(each -> each[deviation.ordinal()])
                    .sum();
            scores.values().forEach(each -> each[deviation.ordinal()] *= count);
            ofSum[deviation.ordinal()] = 0;
        }
        return new Scores(scores, ofSum);
    }

    private double slack(int measure) {
        return layout.measures().get(measure).kind() == TableColumn.Kind.WHOLE ? COUNT_SLACK : 0;
    }

    /** Of the columns of a broken identity, the one that mending it would help most is at fault. */
    private double blame(int measure, int entity) {
        double worst = 0;
        for (Identity identity : identities) {
            double excess = identity.excess(previous(), cells(), entity);
            if (Math.abs(excess) > 0
                    && !(identity.isRunning() && followsGap)
                    && identity.columns().anyMatch(column -> column == measure)) {
                IntToDoubleFunction gain = column -> {
                    Uncertain expected = series(column, entity).forecast(1);
                    double value = cells().value(column, entity);
                    return (Math.abs(value - expected.expected())
                                    - Math.abs(identity.mended(column, value, excess) - expected.expected()))
                            / (expected.deviation() + slack(column));
                };
                double own = gain.applyAsDouble(measure);
                if (own > worst && identity.columns().mapToDouble(gain).noneMatch(other -> other > own)) {
                    worst = own;
                }
            }
        }
        return worst;
    }

    /** Whether the load accounts for most of the distance between the value and its series. */
    private boolean isMuchChanged(int measure, int entity, OwnSeries series) {
        double value = cells().value(measure, entity);
        return 2 * Math.abs(value - formerValue(measure, entity)) > Math.abs(value - series.nearby());
    }

    /** Over the same entities in every period, so that those which come and go do not move it. */
    private double[] scoresOfSum(int measure, Set<Integer> entities, double slack) {
        int[] filled = entities.stream()
                .mapToInt(Integer::intValue)
                .filter(entity -> !Double.isNaN(cells().value(measure, entity)))
                .toArray();
        double[] sums = new double[past.size()];
        for (int entity : filled) {
            double[] values = series(measure, entity).withoutGaps();
            Arrays.setAll(sums, at -> sums[at] + values[at]);
        }
        double next = Arrays.stream(filled)
                .mapToDouble(entity -> cells().value(measure, entity))
                .sum();
        return new OwnSeries(sums, nature(measure), season).scores(next, slack, 0);
    }

    /** Which entities the period has, and which of them repeat or change their labels. */
    PeriodRows rows() {
        return new PeriodRows(grid, position, natures.size());
    }
}
