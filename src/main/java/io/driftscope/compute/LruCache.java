package io.driftscope.compute;

import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A cache that evicts only when its owner says so, the least recently used first. It is for DuckDB's tables, which
 * Caffeine could evict while a query that names them is still being written. Not thread-safe.
 */
public final class LruCache<K, V> {
    private final Map<K, V> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
    private final Consumer<V> onEviction;

    /** @param onEviction frees a value that no key refers to any more */
    public LruCache(Consumer<V> onEviction) {
        this.onEviction = onEviction;
    }

    /** The loader may use this cache. */
    public V get(K key, Supplier<V> loader) {
        V value = leastRecentFirst.get(key);
        if (value == null) {
            value = loader.get();
            leastRecentFirst.put(key, value);
        }
        return value;
    }

    public Optional<V> find(K key) {
        return Optional.ofNullable(leastRecentFirst.get(key));
    }

    /** The key must be new, as a value that it replaced would not be freed. */
    public void put(K key, V value) {
        leastRecentFirst.put(key, value);
    }

    public boolean contains(K key) {
        return leastRecentFirst.containsKey(key);
    }

    public Collection<V> values() {
        return Collections.unmodifiableCollection(leastRecentFirst.values());
    }

    public int size() {
        return leastRecentFirst.size();
    }

    public void evictWhile(BooleanSupplier overfull) {
        for (Iterator<V> values = leastRecentFirst.values().iterator(); values.hasNext() && overfull.getAsBoolean(); ) {
            evict(values.next(), values);
        }
    }

    public void evictIf(Predicate<V> unwanted) {
        for (Iterator<V> values = leastRecentFirst.values().iterator(); values.hasNext(); ) {
            V value = values.next();
            if (unwanted.test(value)) {
                evict(value, values);
            }
        }
    }

    private void evict(V value, Iterator<V> position) {
        position.remove();
        if (!leastRecentFirst.containsValue(value)) {
            onEviction.accept(value);
        }
    }
}
