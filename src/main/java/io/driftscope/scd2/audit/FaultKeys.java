package io.driftscope.scd2.audit;

import io.driftscope.scd2.EntityKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The keys that have one fault.
 *
 * @param symptoms how many keys show each, the commonest first
 * @param cases the first ones, in the order of the key
 * @param caseCount one for each key, but for a rewrite one for each version and commit
 * @param origins how many keys go back to each commit, oldest first; empty until they are traced
 */
public record FaultKeys(
        Fault fault,
        long keys,
        Map<Symptom, Long> symptoms,
        List<Case> cases,
        long caseCount,
        Map<FaultOrigin, Long> origins) {
    /**
     * One key's fault.
     *
     * @param at where it lies in validity time
     * @param columns those that differ, with commas between them
     */
    public record Case(
            EntityKey key, Symptom symptom, Optional<Instant> at, String columns, Optional<FaultOrigin> origin) {}

    public boolean fails() {
        return keys > 0 && !fault.isNotice();
    }
}
