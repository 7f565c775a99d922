package io.driftscope.demo.write;

import java.time.LocalDate;
import java.util.Random;
import java.util.UUID;

/**
 * Identifiers that repeat for one incident day and differ between days, so that a saved snapshot id never finds other
 * rows in a demo that was written afresh.
 */
public final class SeededIds {
    private final Random random;

    public SeededIds(LocalDate incidentDay) {
        this.random = new Random(incidentDay.toEpochDay());
    }

    long snapshotId() {
        return random.nextLong() & Long.MAX_VALUE;
    }

    UUID uuid() {
        byte[] name = new byte[16];
        random.nextBytes(name);
        return UUID.nameUUIDFromBytes(name);
    }

    public int below(int bound) {
        return random.nextInt(bound);
    }
}
