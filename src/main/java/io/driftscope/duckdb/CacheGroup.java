package io.driftscope.duckdb;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import com.github.benmanes.caffeine.cache.Weigher;
import java.util.ArrayList;
import java.util.List;

/** One sandbox's caches on the Java heap. Their bounds follow its share of the memory budget. */
public final class CacheGroup {
    private record Bound(Policy.Eviction<?, ?> eviction, long maxWeight) {}

    private final List<Bound> bounds = new ArrayList<>();
    private double share = 1;

    /** The cache holds up to {@code maxWeight} while the sandbox has the whole budget. */
    public synchronized <K, V> Cache<K, V> newCache(long maxWeight, Weigher<K, V> weigher) {
        Cache<K, V> cache = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight((long) (maxWeight * share))
                .weigher(weigher)
                .build();
        bounds.add(new Bound(cache.policy().eviction().orElseThrow(), maxWeight));
        return cache;
    }

    synchronized void resize(double newShare) {
        share = newShare;
        bounds.forEach(bound -> bound.eviction().setMaximum((long) (bound.maxWeight() * share)));
    }
}
