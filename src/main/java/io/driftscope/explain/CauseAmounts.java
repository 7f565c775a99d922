package io.driftscope.explain;

import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.metric.Change;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A change, and the amounts by cause that add up to its delta exactly. */
public record CauseAmounts(Change change, List<Entry> entries) {
    /** Floats that are added in another order differ by far less than this part of their size. */
    private static final BigDecimal FLOAT_NOISE = new BigDecimal("1e-9");

    public record Entry(Cause cause, BigDecimal amount, long rows) {
        Entry plus(Entry other) {
            return new Entry(cause, amount.add(other.amount), rows + other.rows);
        }
    }

    /** What the rows leave of the delta goes to {@code remainder}, unless it is only the noise of adding floats. */
    static CauseAmounts balanced(Change change, Collection<Entry> ofRows, Cause remainder, boolean floating) {
        Map<Cause, Entry> entries = new EnumMap<>(Cause.class);
        ofRows.forEach(entry -> entries.merge(entry.cause(), entry, Entry::plus));
        BigDecimal left = entries.values().stream()
                .map(Entry::amount)
                .reduce(change.amount().orElse(BigDecimal.ZERO), BigDecimal::subtract);
        if (left.signum() != 0) {
            BigDecimal size = Stream.concat(
                            Stream.of(Change.number(change.before()), Change.number(change.after()))
                                    .flatMap(Optional::stream),
                            entries.values().stream().map(Entry::amount))
                    .map(BigDecimal::abs)
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            Cause owner = floating && left.abs().compareTo(size.multiply(FLOAT_NOISE)) < 0
                    ? entries.values().stream()
                            .filter(entry -> entry.amount().signum() != 0)
                            .max(Comparator.comparing(entry -> entry.amount().abs()))
                            .map(Entry::cause)
                            .orElse(Cause.OTHER)
                    : remainder;
            entries.merge(owner, new Entry(owner, left, 0), Entry::plus);
        }
        return new CauseAmounts(change, List.copyOf(entries.values()));
    }

    public BigDecimal amount(Cause cause) {
        return entries.stream()
                .filter(entry -> entry.cause() == cause)
                .map(Entry::amount)
                .findFirst()
                .orElse(BigDecimal.ZERO);
    }
}
