package io.driftscope.scan;

import java.util.List;
import java.util.Set;

/**
 * The slices of one version.
 *
 * @param nearMisses data files that a delete names with another scheme or host, and so does not apply to
 * @param filesSkipped how many data files were not listed, because the other side has them just the same
 */
public record Plan(List<Slice> slices, Set<String> nearMisses, int filesSkipped) {}
