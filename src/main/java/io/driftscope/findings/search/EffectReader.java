package io.driftscope.findings.search;

import io.driftscope.findings.Effect;
import io.driftscope.findings.effect.EffectCalculator;
import io.driftscope.findings.read.LoadHistory;
import io.driftscope.findings.read.RowsUnavailable;
import io.driftscope.task.Plural;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Computes the effects of findings, and keeps the reason for each that it cannot compute. */
final class EffectReader {
    /** @param isUnknown whether the finding may move the metric, although its effect is missing */
    record Outcome(Optional<Effect> effect, boolean isUnknown) {}

    private final LoadHistory loads;
    private final Optional<EffectCalculator> calculator;
    private final Map<String, Long> failures = new LinkedHashMap<>();

    /** @param calculator empty if no metric was asked */
    EffectReader(LoadHistory loads, Optional<EffectCalculator> calculator) {
        this.loads = loads;
        this.calculator = calculator;
    }

    Outcome read(TracedSuspect traced) {
        try {
            return new Outcome(calculator.flatMap(effects -> traced.effect(loads, effects)), false);
        } catch (RowsUnavailable unavailable) {
            failures.merge(unavailable.reason(), 1L, Long::sum);
            return new Outcome(Optional.empty(), true);
        }
    }

    List<String> notes() {
        return failures.entrySet().stream()
                .map(failure -> "The effect of " + Plural.of(failure.getValue(), "finding") + " was not computed. "
                        + failure.getKey())
                .toList();
    }
}
