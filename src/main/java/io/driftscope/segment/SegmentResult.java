package io.driftscope.segment;

import java.util.List;

/**
 * The segments of a change, strongest first. There are none when it is spread evenly.
 *
 * @param generalMovement the relative change of the metric outside the segments; NaN where it began at zero
 */
public record SegmentResult(List<Segment> segments, Basis basis, double generalMovement) {

    /** What makes the segments stand out. */
    public enum Basis {
        /** They hold the changed rows, and little of the unchanged table. */
        CHANGED_ROWS,
        /** Their sum or ratio departs from the general movement. */
        DEPARTURE,
        /** Their ratio held, but their weight in the overall ratio changed. */
        MIX
    }
}
