package io.driftscope.findings.detect.series;

import io.driftscope.findings.detect.Segments;
import io.driftscope.findings.detect.Usual;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * The cells of one measure and period that left their series in the same way.
 *
 * @param everywhere whether most entities did
 * @param excess the highest score, against its bar
 */
// Ordinals stand for the constants in arrays and in our own SQL.
@SuppressWarnings("EnumOrdinal")
record Outliers(int measure, Deviation deviation, Set<Integer> entities, boolean everywhere, double excess) {
    /** A score must reach this many times the column's usual worst, so noisy columns raise their own bars. */
    private static final int TIMES_USUAL = 2;
    /** An unusual sum concerns all entities if this share of them score a third of its bar. */
    private static final double WIDESPREAD = 0.4;
    /** Entities below the bar share a fault of at least this factor, if they are off by about the same. */
    private static final double MIN_COMMON_FACTOR = 3;

    private static final int MIN_ENTITIES_OF_A_FACTOR = 2;

    /** Another column goes with a fault in most entities if this share of them show it there too. */
    private static final double MIN_SHARED = 0.25;

    private record Bars(double entity, double sum) {}

    /** Reads the period's cells only if its cached scores are unusual. The strongest come first. */
    static List<Outliers> in(SeriesHistory series, SeriesHistory.Judged judged) {
        List<Outliers> all = new ArrayList<>();
        for (int measure = 0; measure < series.layout().measures().size(); measure++) {
            for (Deviation deviation : Deviation.values()) {
                int column = measure;
                bars(series, judged, measure, deviation)
                        .flatMap(bars -> series.scan(judged).map(scan -> of(scan, column, deviation, bars)))
                        .filter(outliers -> !outliers.entities().isEmpty())
                        .ifPresent(all::add);
            }
        }
        all.sort(Comparator.comparing((Outliers outliers) -> !outliers.everywhere())
                .thenComparing(outliers -> outliers.deviation() != Deviation.NULL)
                .thenComparing(Outliers::excess, Comparator.reverseOrder()));
        return all;
    }

    /** Empty if no score reaches them. */
    private static Optional<Bars> bars(
            SeriesHistory series, SeriesHistory.Judged judged, int measure, Deviation deviation) {
        ToDoubleFunction<PeriodSummary> worst = summary -> summary.worst()[measure][deviation.ordinal()];
        ToDoubleFunction<PeriodSummary> sum = summary -> summary.sums()[measure][deviation.ordinal()];
        Predicate<Bars> reached = bars -> worst.applyAsDouble(judged.summary()) > bars.entity()
                || sum.applyAsDouble(judged.summary()) > bars.sum();
        return Optional.of(
                        new Bars(deviation.bar(series.table().shape().entity().isEmpty()), deviation.bar(true)))
                .filter(reached)
                .filter(bars ->
                        series.table().compares(series.layout().measures().get(measure), judged.load()))
                .map(bars -> new Bars(
                        Math.max(bars.entity(), TIMES_USUAL * series.usual(judged, worst)),
                        Math.max(bars.sum(), TIMES_USUAL * series.usual(judged, sum))))
                .filter(reached);
    }

    private static Outliers of(PeriodScan scan, int measure, Deviation deviation, Bars bars) {
        PeriodScan.Scores scores = scan.scores(measure);
        Function<Double, Set<Integer>> above = bar -> scores.entities().entrySet().stream()
                .filter(entity -> entity.getValue()[deviation.ordinal()] > bar)
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(TreeSet::new));
        double sum = scores.sum()[deviation.ordinal()];
        double worst = scores.entities().values().stream()
                .mapToDouble(each -> each[deviation.ordinal()])
                .max()
                .orElse(0);
        Set<Integer> entities = above.apply(bars.entity());
        Set<Integer> raised = above.apply(bars.sum() / 3);
        boolean widespread = sum > bars.sum()
                && raised.size() >= Math.max(2, WIDESPREAD * scan.cells().size());
        if (widespread) {
            entities.addAll(raised);
        } else if (entities.isEmpty() && sum > bars.sum()) {
            entities.addAll(above.apply(deviation.bar(false)));
        }
        entities.addAll(alike(scan, measure, entities, scores.entities().keySet()));
        long live = scores.entities().keySet().stream()
                .filter(entity -> entities.contains(entity) || scan.previous().value(measure, entity) != 0)
                .count();
        boolean everywhere = entities.size() > 1
                && entities.size()
                        > Segments.MAX_ENTITY_SHARE
                                * Math.max((double) live, scan.cells().size() / 2.0);
        if (everywhere && !deviation.isCount()) {
            entities.addAll(scores.entities().keySet());
        }
        return new Outliers(
                measure, deviation, entities, everywhere, Math.max(worst / bars.entity(), sum / bars.sum()));
    }

    /** The small entities, which stay below the bar, but have the same placeholder or factor as the others. */
    private static List<Integer> alike(PeriodScan scan, int measure, Set<Integer> outliers, Set<Integer> all) {
        if (outliers.size() < MIN_ENTITIES_OF_A_FACTOR) {
            return List.of();
        }
        ToDoubleFunction<Integer> ratio = entity -> scan.cells().value(measure, entity)
                / scan.series(measure, entity).nearby();
        double factor = Usual.median(outliers.stream().mapToDouble(ratio).filter(Double::isFinite));
        double size = Math.abs(Math.log(factor));
        return all.stream()
                .filter(entity -> factor == 0
                        ? ratio.applyAsDouble(entity) == 0
                        : size > Math.log(MIN_COMMON_FACTOR)
                                && Math.abs(Math.log(ratio.applyAsDouble(entity) / factor)) < size / 3)
                .toList();
    }

    /** Whether the two have one cause, as when a wrong value is carried into the columns that are computed from it. */
    boolean goesWith(Outliers other) {
        long shared = other.entities.stream().filter(entities::contains).count();
        return everywhere
                ? other.measure == measure || shared >= MIN_SHARED * entities.size()
                : 2 * shared > other.entities.size();
    }
}
