package io.driftscope.findings;

import io.driftscope.compute.metric.Change;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * What a finding does to one metric.
 *
 * @param atB from the metric without the finding ({@code before}) to the metric as it is ({@code after})
 * @param atA the same at A, where A holds a fault that has since been repaired, wholly or in part
 * @param estimate present unless all the rows that are needed exist or existed
 */
public record Effect(Change atB, Optional<Change> atA, Optional<Estimate> estimate) {
    /** The range in which the {@link #amount} probably lies, and how it was arrived at. */
    public record Estimate(BigDecimal low, BigDecimal high, Method method) {}

    /** What stood in for rows or values that never reached the table. */
    public enum Method {
        /** Rows of the same segment from earlier loads, as many as those usually brought. */
        EARLIER_ROWS,
        /** Values from similar rows of earlier loads. */
        EARLIER_VALUES,
        /** The values that were loaded, with the factor or offset taken out. */
        SCALED_BACK,
        /** The same entity's values in the periods just before. */
        OWN_SERIES,
        /** The rows that were loaded, less those beyond the usual number. */
        USUAL_VOLUME
    }

    /** The effect at B or, for a repaired fault, how much the repair moved the metric. Empty if the metric has no difference. */
    public Optional<BigDecimal> amount() {
        return atA.isEmpty()
                ? atB.amount()
                : atA.get()
                        .amount()
                        .map(held -> atB.amount().orElse(BigDecimal.ZERO).subtract(held));
    }

    public boolean movesMetric() {
        return amount().map(moved -> moved.signum() != 0)
                .orElseGet(() -> atA.orElse(atB).moved());
    }
}
