package io.driftscope.scan;

/**
 * A data file over a range of versions, from one position (inclusive) to another (exclusive).
 *
 * @param slice the file as the last of these versions has it
 * @param erodes whether some of its deletes arrived within the range, each at its own sequence number
 */
public record Span(Slice slice, int from, int to, boolean erodes) {}
