package io.driftscope.timeline.retention;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import org.apache.iceberg.ManageSnapshots;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Iceberg's expiry reads the system's clock, so "later" is the same history written that much earlier. */
class RetentionTest {
    private static final Duration HALF_HOUR = Duration.ofMinutes(30);

    @TempDir
    Path folder;

    private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20})
    void forecastsWhatExpiryRemoves(long seed) {
        Duration wait = Duration.ofHours(new Random(seed).nextInt(5) * 10L);
        TestTable table = history(seed, now.minus(wait));
        TableMetadata before = table.metadata();
        Retention retention = new Retention(before);

        table.iceberg().expireSnapshots().commit();

        for (Snapshot snapshot : before.snapshots()) {
            boolean removed = table.metadata().snapshot(snapshot.snapshotId()) == null;
            assertThat(retention.forecast(snapshot, now).isDue(now))
                    .as("due now: %s", snapshot.snapshotId())
                    .isEqualTo(removed);
            Forecast earlier = retention.forecast(snapshot, now.minus(wait));
            if (removed) {
                assertThat(earlier.expires().orElseThrow()).isBeforeOrEqualTo(now);
            }
            earlier.expires().filter(time -> time.isAfter(now.minus(wait))).ifPresent(time -> {
                assertThat(retention.forecast(snapshot, time).isDue(time)).isTrue();
                assertThat(retention.forecast(snapshot, time.minusMillis(1)).isDue(time.minusMillis(1)))
                        .isFalse();
            });
        }
    }

    /** Commits fall on whole hours and limits on half hours, so that the seconds this test takes decide nothing. */
    private TestTable history(long seed, Instant end) {
        Random random = new Random(seed * 7919);
        LongSupplier age =
                () -> Duration.ofHours(random.nextInt(70)).plus(HALF_HOUR).toMillis();
        TestTable table = TestTable.create(folder.resolve("t" + seed), 2, "id long");
        table.property(TableProperties.MAX_SNAPSHOT_AGE_MS, Long.toString(age.getAsLong()));
        table.property(TableProperties.MIN_SNAPSHOTS_TO_KEEP, Integer.toString(1 + random.nextInt(3)));
        if (random.nextBoolean()) {
            table.property(TableProperties.MAX_REF_AGE_MS, Long.toString(age.getAsLong()));
        }
        List<String> branches = new ArrayList<>(List.of(SnapshotRef.MAIN_BRANCH));
        List<Long> ids = new ArrayList<>();
        for (int step = 0; step < 16; step++) {
            table.on(branches.get(random.nextInt(branches.size()))).at(end.minus(Duration.ofHours((16L - step) * 3)));
            ids.add(table.commit(table.iceberg().newFastAppend()));
            long some = ids.get(random.nextInt(ids.size()));
            String name = "ref" + step;
            int kind = random.nextInt(6);
            if (kind == 0) {
                table.rollBackTo(some);
            } else if (kind <= 3) {
                ManageSnapshots refs = table.iceberg().manageSnapshots();
                refs = kind == 1 ? refs.createTag(name, some) : refs.createBranch(name, some);
                if (random.nextBoolean()) {
                    refs = refs.setMaxRefAgeMs(name, age.getAsLong());
                }
                if (kind > 1) {
                    branches.add(name);
                }
                if (kind == 3) {
                    String branch = branches.get(random.nextInt(branches.size()));
                    refs = refs.setMaxSnapshotAgeMs(branch, age.getAsLong())
                            .setMinSnapshotsToKeep(branch, 1 + random.nextInt(3));
                }
                refs.commit();
            }
        }
        return table;
    }

    @Test
    void aShortTagOnAnOldSnapshotProtectsNothing() {
        TestTable table = TestTable.create(folder, 2, "id long").at(now.minus(Duration.ofDays(10)));
        long old = table.append(row(1));
        table.iceberg()
                .manageSnapshots()
                .createTag("week", old)
                .setMaxRefAgeMs("week", Duration.ofDays(7).toMillis())
                .commit();
        long head = table.at(now.minus(Duration.ofDays(1))).append(row(2));
        Retention retention = new Retention(table.metadata());

        assertThat(retention.forecast(table.metadata().snapshot(old), now).protectedBy())
                .isEqualTo("nothing");
        assertThat(retention.forecast(table.metadata().snapshot(head), now).brief(now))
                .isEqualTo("can expire in 4 days, after newer commits");
        assertThat(new Retention(table.property("gc.enabled", "false").metadata())
                        .forecast(table.metadata().snapshot(old), now)
                        .brief(now))
                .isEqualTo("does not expire");
    }
}
