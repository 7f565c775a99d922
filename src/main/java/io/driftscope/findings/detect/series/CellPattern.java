package io.driftscope.findings.detect.series;

import io.driftscope.findings.Detail;
import io.driftscope.findings.Evidence;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.Usual;
import io.driftscope.findings.profile.Placeholders;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What the wrong cells of one column have in common. */
record CellPattern(FindingCode code, Detail detail) {
    /** Fewer cells with one value or one factor may have it by chance. */
    private static final int MIN_CELLS = 3;

    private static final double MOST = 0.8;
    /** A smaller factor than this may well be growth or a backlog, and not another unit. */
    private static final double MIN_UNIT_CHANGE = 6;
    /** The cells share a factor if the typical one is this near to it, in logarithms. */
    private static final double MAX_SPREAD = 0.5;

    /** One entity's count that takes off from below this has a large factor, whatever the reason. */
    private static final int MIN_COUNT = 20;

    static CellPattern of(TableColumn column, List<ReplaceCells.Cell> cells) {
        Map.Entry<Double, Long> commonest = Collections.max(
                cells.stream()
                        .collect(Collectors.groupingBy(ReplaceCells.Cell::loaded, TreeMap::new, Collectors.counting()))
                        .entrySet(),
                Map.Entry.comparingByValue());
        double value = commonest.getKey();
        boolean oneValue = commonest.getValue() > MOST * cells.size();
        if (Double.isNaN(value)) {
            return new CellPattern(FindingCode.NULL_FLOOD, new Detail.None());
        } else if (oneValue && Placeholders.isNumber(value) && (value != 0 || cells.size() >= MIN_CELLS)) {
            return new CellPattern(FindingCode.PLACEHOLDER_FLOOD, new Detail.Value(Long.toString((long) value)));
        }
        double[] ratios = cells.stream()
                .mapToDouble(cell -> cell.loaded() / cell.expected().expected())
                .filter(ratio -> Double.isFinite(ratio) && ratio != 0)
                .toArray();
        double median = Usual.median(Arrays.stream(ratios));
        boolean fromFew = column.kind() == TableColumn.Kind.WHOLE
                && cells.stream().allMatch(cell -> Math.abs(cell.expected().expected()) < MIN_COUNT);
        if (ratios.length >= MIN_CELLS
                && !(fromFew
                        && cells.stream()
                                        .map(ReplaceCells.Cell::entity)
                                        .distinct()
                                        .count()
                                < MIN_CELLS)
                && Math.abs(Math.log(median)) > Math.log(MIN_UNIT_CHANGE)
                && Usual.median(Arrays.stream(ratios).map(ratio -> Math.abs(Math.log(Math.abs(ratio / median)))))
                        < MAX_SPREAD) {
            return new CellPattern(FindingCode.UNIT_CHANGE, new Detail.Factor(median, false));
        }
        double overall = cells.stream()
                        .mapToDouble(ReplaceCells.Cell::loaded)
                        .filter(Double::isFinite)
                        .sum()
                / cells.stream().mapToDouble(cell -> cell.expected().expected()).sum();
        return new CellPattern(
                FindingCode.VALUE_SHIFT,
                Double.isFinite(overall) && overall != 0 ? new Detail.Factor(overall, false) : new Detail.None());
    }

    /** Two columns that changed places are off by opposite factors, which are no change of unit. */
    CellPattern beside(CellPattern other) {
        return code == FindingCode.UNIT_CHANGE
                        && detail instanceof Detail.Factor own
                        && other.detail instanceof Detail.Factor opposite
                        && Math.abs(Math.log(own.factor() * opposite.factor())) < MAX_SPREAD
                ? new CellPattern(FindingCode.VALUE_SHIFT, detail)
                : this;
    }

    /** Whether no real change in the world would look like this. */
    boolean isBlatant() {
        return code != FindingCode.VALUE_SHIFT;
    }

    EvidencePlan.Quantity quantity(TableColumn column) {
        if (detail instanceof Detail.Value value) {
            return EvidencePlan.Quantity.having(column, value.value());
        }
        return code == FindingCode.NULL_FLOOD
                ? EvidencePlan.Quantity.having(column, null)
                : EvidencePlan.Quantity.sumOf(Evidence.Statistic.AVERAGE, column);
    }
}
