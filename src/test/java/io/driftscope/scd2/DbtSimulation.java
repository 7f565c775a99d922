package io.driftscope.scd2;

import static java.util.stream.Collectors.toMap;

import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** dbt's snapshot runs over a source that changes at random, written without any of Driftscope's code. */
final class DbtSimulation {
    enum Strategy {
        TIMESTAMP,
        CHECK
    }

    enum HardDeletes {
        IGNORE,
        INVALIDATE,
        NEW_RECORD
    }

    record Entity(String plan, Instant updated) {}

    record Stored(
            int id, Entity entity, Instant from, @Nullable Instant to, boolean deleted, String scdId) {
        Stored until(@Nullable Instant end) {
            return new Stored(id, entity, from, end, deleted, scdId);
        }
    }

    private static final int KEYS = 25;

    final Map<Integer, Entity> source = new TreeMap<>();
    final List<Stored> versions = new ArrayList<>();
    /** The plans in the source at each run. */
    final Map<Instant, Map<Integer, String>> truth = new TreeMap<>();

    private final Strategy strategy;
    private final HardDeletes deletes;

    /** A history that ignores deletes is healthy only if there are none. */
    DbtSimulation(Strategy strategy, HardDeletes deletes, Random random) {
        this.strategy = strategy;
        this.deletes = deletes;
        for (int run = 1; run <= 6; run++) {
            Instant now = Instant.parse("2024-01-01T00:00:00Z").plus(Duration.ofDays(run));
            for (int id = 0; id < KEYS; id++) {
                int dice = random.nextInt(10);
                if (dice < 3 || (run == 1 && dice < 8)) {
                    source.put(id, new Entity("plan" + run, now.minusSeconds(1L + random.nextInt(80_000))));
                } else if (dice == 3 && deletes != HardDeletes.IGNORE) {
                    source.remove(id);
                }
            }
            run(now);
        }
    }

    private void run(Instant now) {
        for (int id = 0; id < KEYS; id++) {
            Optional<Stored> open = open(id);
            Entity row = source.get(id);
            if (row != null
                    && open.filter(version ->
                                    !version.deleted() && version.entity().equals(row))
                            .isEmpty()) {
                Instant start = strategy == Strategy.TIMESTAMP ? row.updated() : now;
                open.ifPresent(version -> replace(version, version.until(start)));
                versions.add(new Stored(id, row, start, null, false, id + "@" + start));
            } else if (row == null && open.filter(version -> !version.deleted()).isPresent()) {
                replace(open.get(), open.get().until(now));
                if (deletes == HardDeletes.NEW_RECORD) {
                    versions.add(new Stored(id, open.get().entity(), now, null, true, id + "@" + now));
                }
            }
        }
        truth.put(
                now,
                source.entrySet().stream()
                        .collect(toMap(
                                Map.Entry::getKey, entry -> entry.getValue().plan())));
    }

    Optional<Stored> open(int id) {
        return versions.stream()
                .filter(version -> version.id() == id && version.to() == null)
                .findFirst();
    }

    void replace(Stored old, Stored other) {
        versions.set(versions.indexOf(old), other);
    }

    Path writeHistory(Path folder) {
        boolean tombstones = deletes == HardDeletes.NEW_RECORD;
        TestTable table = TestTable.create(
                folder,
                2,
                "id int, plan string, updated_at timestamptz, dbt_scd_id string, dbt_valid_from timestamptz, dbt_valid_to timestamptz"
                        + (tombstones ? ", dbt_is_deleted string" : ""));
        table.append(versions.stream()
                .map(version -> Row.row(Arrays.copyOf(
                        new Object[] {
                            version.id() < 0 ? null : version.id(),
                            version.entity().plan(),
                            utc(version.entity().updated()),
                            version.scdId(),
                            utc(version.from()),
                            utc(version.to()),
                            version.deleted() ? "True" : "False"
                        },
                        tombstones ? 7 : 6)))
                .toList());
        return folder;
    }

    Path writeSource(Path folder) {
        TestTable.create(folder, 2, "id int, plan string, updated_at timestamptz")
                .append(source.entrySet().stream()
                        .map(row -> Row.row(
                                row.getKey(),
                                row.getValue().plan(),
                                utc(row.getValue().updated())))
                        .toList());
        return folder;
    }

    private static @Nullable OffsetDateTime utc(@Nullable Instant time) {
        return time == null ? null : time.atOffset(ZoneOffset.UTC);
    }
}
