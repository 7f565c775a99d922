package io.driftscope.scan.deletes;

import io.driftscope.catalog.RecordedPath;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds data files that a position delete names with another scheme or host. Such a delete does not apply, by the
 * specification and in Spark, but other engines apply it.
 */
public final class MismatchedDeletePaths {
    private MismatchedDeletePaths() {}

    public static Set<String> among(Set<String> dataPaths, Collection<String> namedByDeletes) {
        Set<String> strays = namedByDeletes.stream()
                .filter(path -> !dataPaths.contains(path))
                .map(path -> RecordedPath.parse(path).path())
                .collect(Collectors.toSet());
        return strays.isEmpty()
                ? Set.of()
                : dataPaths.stream()
                        .filter(path -> strays.contains(RecordedPath.parse(path).path()))
                        .collect(Collectors.toUnmodifiableSet());
    }
}
