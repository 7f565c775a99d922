package io.driftscope.demo.random;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Fills a batch with ordinary rows until they add up to a sum of money. */
public final class Budget {
    /** About the price of a cheap order: a smaller remainder is not worth filling. */
    private static final long CLOSE_ENOUGH_CENTS = 1_500;

    private Budget() {}

    /** Takes candidates in turn, passing over those that no longer fit, until the budget or the candidates run out. */
    public static <T> List<T> fill(long budgetCents, Stream<T> candidates, ToLongFunction<T> centsOf) {
        List<T> taken = new ArrayList<>();
        long remaining = budgetCents;
        Iterator<T> next = candidates.iterator();
        while (remaining > CLOSE_ENOUGH_CENTS && next.hasNext()) {
            T candidate = next.next();
            long cents = centsOf.applyAsLong(candidate);
            if (cents <= remaining) {
                taken.add(candidate);
                remaining -= cents;
            }
        }
        return taken;
    }
}
