package io.driftscope.compute.metric;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one copy of the values that a long result repeats, such as counts and categories. */
public final class SharedValues<T> {
    private static final int MAX_KEPT = 4096;

    private final Map<T, T> kept = new HashMap<>();

    T of(T value) {
        T known = kept.get(value);
        if (known == null && kept.size() < MAX_KEPT) {
            kept.put(value, value);
        }
        return known == null ? value : known;
    }

    @Nullable
    public T ofNullable(@Nullable T value) {
        return value == null ? null : of(value);
    }
}
