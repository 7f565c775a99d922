package io.driftscope.timeline.retention;

import java.time.Instant;

/**
 * One reason why expiry leaves a snapshot alone.
 *
 * @param ref the tag or branch that gives it; empty for {@link Kind#YOUNG}
 * @param until the last moment at which it holds if nothing more is committed; {@link Instant#MAX} for good
 */
public record Protection(Kind kind, String ref, Instant until) {
    /** The steps of Iceberg's rule that keep a snapshot. */
    public enum Kind {
        TAG,
        HEAD,
        /** Among the newest snapshots that a branch must keep. */
        COUNT,
        /** Within a branch's maximum age. */
        AGE,
        /** On no branch and without a tag, but within the table's maximum age. */
        YOUNG
    }

    public boolean isEndless() {
        return until.equals(Instant.MAX);
    }

    /** Whether the protection depends on the snapshot's position, so that newer commits end it. */
    public boolean isByPosition() {
        return kind == Kind.HEAD || kind == Kind.COUNT;
    }

    public String reason() {
        return switch (kind) {
            case TAG -> "the tag " + ref;
            case HEAD -> "being the head of " + ref;
            case COUNT -> "the minimum count of " + ref;
            case AGE -> "its age on " + ref;
            case YOUNG -> "its age, outside any branch";
        };
    }
}
