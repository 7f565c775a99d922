package io.driftscope.findings.effect;

import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.profile.ChangeTables;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import java.util.List;

/**
 * Some of the changes that some loads made.
 *
 * @param test SQL over a table of changes
 */
public record OwnRows(List<Load> loads, String test) {
    public static OwnRows of(List<Load> loads, RowKind kind, FindingSegment segment) {
        return new OwnRows(loads, kind.test() + " AND " + segment.test());
    }

    public OwnRows and(String condition) {
        return new OwnRows(loads, test + " AND " + condition);
    }

    public OwnRows in(List<Load> others) {
        return new OwnRows(others, test);
    }

    public String sampled(ChangeTables changes) {
        return "FROM (" + changes.sampled(loads) + ") WHERE " + test;
    }

    public String exact(ChangeTables changes) {
        return "FROM (" + changes.exact(loads) + ") WHERE " + test;
    }
}
