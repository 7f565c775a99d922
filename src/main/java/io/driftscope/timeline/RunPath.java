package io.driftscope.timeline;

import java.util.List;

/**
 * The shortest way from A to B: back to what both follow, and then forward. A run that A or B cuts through is split there.
 *
 * @param undone the runs that A has and B lacks, newest first
 * @param applied the runs that B has and A lacks, oldest first
 */
public record RunPath(List<Run> undone, List<Run> applied) {}
