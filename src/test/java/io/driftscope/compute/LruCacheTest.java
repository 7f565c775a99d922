package io.driftscope.compute;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LruCacheTest {
    private final List<String> freed = new ArrayList<>();
    private final LruCache<Integer, String> cache = new LruCache<>(freed::add);

    @Test
    void evictsTheLeastRecentlyUsedFirst() {
        cache.get(1, () -> "one");
        cache.get(3, () -> cache.get(2, () -> "two") + " and three");
        assertThat(cache.get(1, () -> "loaded again")).isEqualTo("one");

        cache.evictWhile(() -> cache.size() > 1);

        assertThat(freed).containsExactly("two", "two and three");
        assertThat(cache.values()).containsExactly("one");
    }

    @Test
    void freesASharedValueWithItsLastKey() {
        cache.get(1, () -> "shared");
        cache.get(2, () -> "shared");

        cache.evictWhile(() -> cache.contains(1));
        assertThat(freed).isEmpty();

        cache.evictIf("shared"::equals);
        assertThat(freed).containsExactly("shared");
    }
}
