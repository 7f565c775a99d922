package io.driftscope.scan;

/**
 * A data file over a stretch of versions, from one position up to and without another.
 *
 * @param slice the file as the last of these versions has it
 * @param erodes whether some of its deletes arrived within the stretch, each at its own sequence number
 */
public record Span(Slice slice, int from, int to, boolean erodes) {}
