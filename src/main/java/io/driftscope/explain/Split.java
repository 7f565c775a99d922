package io.driftscope.explain;

import io.driftscope.compute.metric.Measure;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One quantity that adds up over rows, split by cause.
 *
 * @param groups by the values of the question's dimensions; a group in which nothing changed is absent
 * @param days present if there is an event time
 */
public record Split(
        Role role,
        Measure measure,
        CauseAmounts overall,
        Map<List<@Nullable String>, CauseAmounts> groups,
        Optional<Days> days) {
    /** What the quantity is to the metric. */
    public enum Role {
        METRIC,
        NUMERATOR,
        DENOMINATOR,
        CURRENT_PERIOD,
        PREVIOUS_PERIOD,
        /** The count of rows, which stands in for a metric that cannot be split. */
        ROWS;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The changed rows' amounts by event day.
     *
     * @param restated on days up to the latest in A
     */
    public record Days(BigDecimal restated, BigDecimal added, BigDecimal undated) {}
}
