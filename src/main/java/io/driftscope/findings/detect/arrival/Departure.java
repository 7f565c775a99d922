package io.driftscope.findings.detect.arrival;

import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.read.Load;
import java.util.List;

/**
 * Consecutive loads in which a segment's signal departs from what was expected.
 *
 * @param first the index of the first load; {@code last} is included too
 * @param now the amount for each row in those loads
 * @param usual what was expected there
 * @param rows the rows that {@code now} is of
 * @param deviance how badly the expectation fits, which compares segments
 * @param nats the evidence, after allowing for the earlier loads' own noise
 * @param error the standard error of {@code now}
 * @param share the segment's share of the rows or of a measure, before or now, whichever is largest
 */
record Departure(
        FindingSegment segment,
        int first,
        int last,
        double now,
        double usual,
        double rows,
        double deviance,
        double nats,
        double error,
        Expectation expectation,
        double share) {
    Departure weighed(double ofRows, double evidence) {
        return new Departure(segment, first, last, now, usual, rows, deviance, evidence, error, expectation, ofRows);
    }

    List<Load> loads(TableHistory history) {
        return history.loads().between(first, last);
    }

    /** How far a share or a rate has gone towards 1, or towards 0. */
    double progress() {
        return now > usual ? (now - usual) / (1 - usual) : (usual - now) / usual;
    }

    static double odds(double share) {
        return share / (1 - share + 1e-9);
    }
}
