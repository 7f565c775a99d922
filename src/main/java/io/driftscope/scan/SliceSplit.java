package io.driftscope.scan;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The slices of two versions: A's only, B's only, and shared. The shared ones cancel out of every additive delta. */
public record SliceSplit(List<Slice> shared, List<Slice> onlyA, List<Slice> onlyB) {
    /** Nothing is shared unless both sides read the question's columns alike. */
    public static SliceSplit of(List<Slice> a, List<Slice> b, boolean boundAlike) {
        Set<Slice> inA = boundAlike ? new HashSet<>(a) : Set.of();
        Set<Slice> inB = boundAlike ? new HashSet<>(b) : Set.of();
        return new SliceSplit(
                b.stream().filter(inA::contains).toList(),
                a.stream().filter(slice -> !inB.contains(slice)).toList(),
                b.stream().filter(slice -> !inA.contains(slice)).toList());
    }

    public Stream<Slice> all() {
        return Stream.of(shared, onlyA, onlyB).flatMap(List::stream);
    }

    /** A split that treats no slice as shared. */
    public SliceSplit unshared() {
        return new SliceSplit(
                List.of(),
                Stream.concat(shared.stream(), onlyA.stream()).toList(),
                Stream.concat(shared.stream(), onlyB.stream()).toList());
    }
}
