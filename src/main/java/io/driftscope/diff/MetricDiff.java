package io.driftscope.diff;

import io.driftscope.catalog.Comparison;
import io.driftscope.question.Question;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;

/**
 * A question's answer at A and at B.
 *
 * @param groups largest change of the first metric first
 * @param complete if not, only the slices that differ were read: there are deltas but no values before and after, and
 *     only the groups that those slices touch
 */
public record MetricDiff(
        Comparison comparison,
        Question question,
        List<Measure> measures,
        List<Dimension> dimensions,
        Group total,
        List<Group> groups,
        boolean complete,
        Facts facts,
        Cost cost) {

    /** A group's part of the total delta. Opposite changes make it negative, or more than the whole. */
    public Optional<BigDecimal> share(Change change, int metric) {
        return total.change(metric)
                .amount()
                .filter(whole -> measures.get(metric).additive() && whole.signum() != 0)
                .flatMap(whole -> change.amount().map(part -> part.divide(whole, MathContext.DECIMAL64)));
    }
}
