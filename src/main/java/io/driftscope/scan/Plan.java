package io.driftscope.scan;

import java.util.List;
import java.util.Set;

/**
 * Every slice of one version.
 *
 * @param nearMisses data files that a delete names with another scheme or host, and so does not apply to
 */
public record Plan(List<Slice> slices, Set<String> nearMisses) {}
