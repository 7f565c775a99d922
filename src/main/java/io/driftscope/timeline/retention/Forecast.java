package io.driftscope.timeline.retention;

import static java.util.stream.Collectors.joining;

import io.driftscope.timeline.TypedDuration;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * When expiry could first remove a snapshot. Nothing is removed until a job runs expiry.
 *
 * @param expires if nothing more is committed; empty for never
 * @param afterNewerCommits the same, once newer commits have pushed it down its branches
 * @param protections those that hold now or later, the longest first
 */
public record Forecast(Optional<Instant> expires, Optional<Instant> afterNewerCommits, List<Protection> protections) {
    /** Less than this leaves too little time to ask for a tag over a weekend. */
    public static final Duration CLOSE = Duration.ofDays(3);

    public boolean isDue(Instant now) {
        return expires.filter(time -> !time.isAfter(now)).isPresent();
    }

    public boolean isClose(Instant now) {
        return expires.filter(time -> time.isBefore(now.plus(CLOSE))).isPresent();
    }

    /** As in "can expire in 4 days". */
    public String brief(Instant now) {
        return expires.map(time -> "can expire " + in(time, now))
                .orElseGet(() -> afterNewerCommits
                        .map(time ->
                                "can expire " + (time.isAfter(now) ? in(time, now) + ", " : "") + "after newer commits")
                        .orElse("does not expire"));
    }

    public String protectedBy() {
        return protections.isEmpty()
                ? "nothing"
                : protections.stream().map(Protection::reason).collect(joining("; "));
    }

    private static String in(Instant time, Instant now) {
        return time.isAfter(now) ? "in " + TypedDuration.format(Duration.between(now, time)) : "now";
    }
}
