package io.driftscope.segment;

import java.util.Set;

/** Exact-match F1 over many tables: a segment counts only if its conditions are exactly those of a cause. */
final class Score {
    private int right;
    private int named;
    private int planted;

    void add(Set<Set<Segment.Condition>> causes, Set<Set<Segment.Condition>> found) {
        right += (int) found.stream().filter(causes::contains).count();
        named += found.size();
        planted += causes.size();
    }

    double f1() {
        return 2.0 * right / (named + planted);
    }
}
