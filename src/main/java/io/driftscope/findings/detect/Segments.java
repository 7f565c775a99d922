package io.driftscope.findings.detect;

import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Load;
import java.util.List;

/** Chooses how a finding's segment is found, by the form of the table. */
public final class Segments {
    private Segments() {}

    /**
     * @param own SQL for the finding's rows in one load
     * @param pool SQL for the rows that it could have touched, its own among them
     * @param atFault the columns whose values it changed
     */
    public static FindingSegment of(
            TableHistory history, Load load, String own, String pool, List<TableColumn> atFault) {
        return SegmentLocator.locate(history, own, pool, List.of(), atFault);
    }
}
