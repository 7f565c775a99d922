package io.driftscope.rows;

import org.jspecify.annotations.Nullable;

/** One column's updates from one value to another. */
public record Transition(@Nullable String before, @Nullable String after, long rows) {}
