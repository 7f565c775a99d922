package io.driftscope.demo.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A choice among values, each as likely as its weight. */
public final class Weighted<T> {
    /** Each value as many times as its weight. */
    private final List<T> tickets;

    private Weighted(List<T> tickets) {
        this.tickets = tickets;
    }

    public static <T> Weighted<T> of(T value, int weight) {
        return new Weighted<>(Collections.nCopies(weight, value));
    }

    public Weighted<T> or(T value, int weight) {
        List<T> more = new ArrayList<>(tickets);
        more.addAll(Collections.nCopies(weight, value));
        return new Weighted<>(more);
    }

    public T draw(Random random) {
        return tickets.get(random.nextInt(tickets.size()));
    }
}
