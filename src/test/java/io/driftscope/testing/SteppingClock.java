package io.driftscope.testing;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Moves on by a fixed step each time that it is read, so that a second reading cannot go unnoticed. */
public final class SteppingClock extends Clock {
    private final Duration step;
    private Instant next;

    public SteppingClock(Instant first, Duration step) {
        this.next = first;
        this.step = step;
    }

    public synchronized void set(Instant time) {
        next = time;
    }

    @Override
    public synchronized Instant instant() {
        Instant now = next;
        next = next.plus(step);
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }
}
