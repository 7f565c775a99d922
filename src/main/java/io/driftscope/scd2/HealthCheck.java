package io.driftscope.scd2;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.dbt.SnapshotConfig;
import io.driftscope.scd2.Health.Driver;
import io.driftscope.scd2.Health.Sign;
import io.driftscope.scd2.Health.State;
import io.driftscope.scd2.audit.FaultQueries;
import io.driftscope.scd2.audit.Symptom;
import io.driftscope.table.BookkeepingColumns;
import io.driftscope.table.Scd2Columns;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Judges a snapshot's settings by its rows and its source. */
public final class HealthCheck {
    /** Fewer steps than this make no column noisy. */
    private static final int ENOUGH_STEPS = 10;
    /** A column that alone makes this many versions for each entity describes the load, and not the entity. */
    private static final int MIN_NOISY_VERSIONS_PER_ENTITY = 3;

    /** A count of rows or changes that the timestamp strategy cannot handle. */
    private record Doubt(long count, String noun, String what) {}

    private record Tally(long steps, long entities, long unstamped, List<Driver> drivers) {}

    private final RowAccess access;
    private final Scd2Table history;
    private final VersionRows versions;
    private final Optional<SourceRows> source;

    private HealthCheck(RowAccess access, Scd2Table history, Optional<SourceTable> source) {
        this.access = access;
        this.history = history;
        VersionRows rows = new VersionRows(access, history);
        this.versions = rows;
        this.source = source.map(table -> new SourceRows(access, table, rows));
    }

    public static Health of(
            TableSession session, Scd2Table history, Optional<SourceTable> source, Instant now, Progress progress) {
        history.requireKey();
        return session.withRows(history.columns().zone(), progress, access -> {
            HealthCheck check = new HealthCheck(access, history, source);
            Tally tally = check.tally();
            List<Sign> signs = new ArrayList<>(List.of(check.noise(tally), check.timestamps(tally, now)));
            signs.addAll(RunSigns.of(history, now));
            return new Health(tally.steps(), tally.drivers(), List.copyOf(signs), access.cost());
        });
    }

    private Tally tally() {
        // A loader's column is not tracked, but a snapshot that checks every column makes versions for it.
        List<String> names = Stream.concat(
                        history.attributes().stream(),
                        history.columns().bookkeeping().stream().filter(BookkeepingColumns::describesLoad))
                .toList();
        List<String> columns = versions.sql(names);
        List<String> described = versions.sql(history.attributes().stream()
                .filter(name -> !history.changeTime().equals(Optional.of(name)))
                .toList());
        String rows = versions.all(Stream.concat(columns.stream(), Stream.of(versions.changeTime() + " AS _updated"))
                .toList());
        String steps = "SELECT "
                + columns.stream()
                        .map(column -> "lag(" + column + ") OVER in_order IS DISTINCT FROM " + column + " AS _d"
                                + column + ", ")
                        .collect(joining())
                + "row_number() OVER in_order = 1 AS _first, coalesce(lag(_end) OVER in_order = _start, false) AS _follows, NOT coalesce(_updated > lag(_updated) OVER in_order, false) AS _unstamped FROM ("
                + rows + ") WHERE NOT _dead AND " + versions.keyed().hasKey() + versions.windows();
        String changes = described.stream()
                .map(column -> " + CAST(_d" + column + " AS INTEGER)")
                .collect(joining("", "0", ""));
        String counts = columns.stream()
                .map(column -> ", count(*) FILTER (_follows AND _d" + column + "), count(*) FILTER (_follows AND _d"
                        + column + " AND _changes = " + (described.contains(column) ? 1 : 0) + ")")
                .collect(joining());
        return access.database()
                .query(
                        "SELECT count(*) FILTER (_follows), count(*) FILTER (_first), count(*) FILTER (_follows AND _changes > 0 AND _unstamped)"
                                + counts + " FROM (SELECT *, " + changes + " AS _changes FROM (" + steps + "))",
                        access.progress(),
                        row -> {
                            long all = row.getLong(1);
                            List<Driver> drivers = new ArrayList<>();
                            for (int i = 0; i < names.size(); i++) {
                                long alone = row.getLong((2 * i) + 5);
                                boolean aboutLoads = BookkeepingColumns.describesLoad(names.get(i))
                                        || Scd2Table.kindOf(history.version().schema(), names.get(i))
                                                .isPresent()
                                        || (described.size() > 1
                                                && alone >= MIN_NOISY_VERSIONS_PER_ENTITY * row.getLong(2));
                                drivers.add(new Driver(
                                        names.get(i),
                                        row.getLong((2 * i) + 4),
                                        alone,
                                        all >= ENOUGH_STEPS && alone * 3 >= all && aboutLoads));
                            }
                            return new Tally(
                                    all,
                                    row.getLong(2),
                                    row.getLong(3),
                                    drivers.stream()
                                            .filter(driver -> driver.changed() > 0)
                                            .sorted(Comparator.comparingLong(Driver::alone)
                                                    .thenComparingLong(Driver::changed)
                                                    .reversed())
                                            .toList());
                        })
                .get(0);
    }

    private Sign noise(Tally tally) {
        Optional<Driver> noisy = tally.drivers().stream().filter(Driver::noisy).findFirst();
        String text = noisy.map(
                        driver -> driver.column() + " alone caused " + String.format(Locale.ROOT, "%,d", driver.alone())
                                + " of " + Plural.of(tally.steps(), "new version") + ". "
                                + (history.changeTime().equals(Optional.of(driver.column()))
                                        ? "The source touches rows without changing them; strategy: check would skip those."
                                        : "If nobody needs its history, leave it out of check_cols."))
                .orElse(
                        tally.steps() == 0
                                ? "No entity has a second version yet."
                                : "No timestamp or frequently changing column causes a third of the new versions by itself.");
        return new Sign(
                "noise",
                "Causes of versions",
                noisy.isPresent() ? State.WARNING : tally.steps() == 0 ? State.UNKNOWN : State.GOOD,
                text);
    }

    private Sign timestamps(Tally tally, Instant now) {
        BiFunction<State, String, Sign> sign =
                (state, text) -> new Sign("timestamp-strategy", "The timestamp strategy", state, text);
        if (history.changeTime().isEmpty()) {
            return sign.apply(State.UNKNOWN, "No updated_at column is known, so it cannot be checked.");
        }
        String column = history.changeTime().get();
        List<Doubt> doubts = new ArrayList<>(
                List.of(new Doubt(tally.unstamped(), "recorded change", "came without a later " + column)));
        Optional<SourceRows> timed = source.filter(SourceRows::hasChangeTime);
        timed.ifPresent(rows -> doubts.addAll(sourceDoubts(rows, column, now)));
        String found = doubts.stream()
                .filter(doubt -> doubt.count() > 0)
                .map(doubt -> Plural.of(doubt.count(), doubt.noun()) + " " + doubt.what())
                .collect(joining("; "));
        if (!found.isEmpty()) {
            boolean relied = history.config()
                    .flatMap(SnapshotConfig::strategy)
                    .filter("check"::equals)
                    .isEmpty();
            return sign.apply(
                    relied ? State.WARNING : State.GOOD,
                    "It cannot be trusted for this source: " + found
                            + (relied ? ". Use strategy: check." : ". Keep strategy: check."));
        }
        return timed.isPresent()
                ? sign.apply(State.GOOD, "No problem was found: every visible change came with a later " + column + ".")
                : sign.apply(
                        State.UNKNOWN,
                        "The snapshot alone cannot show whether changes were missed. Name a source that has " + column
                                + " to find out.");
    }

    private List<Doubt> sourceDoubts(SourceRows rows, String column, Instant now) {
        FaultQueries queries = new FaultQueries(versions, Optional.of(rows));
        String all = rows.all();
        return access.database()
                .query(
                        "SELECT count(*) FILTER (_symptom = " + Symptom.TIME_UNMOVED.sql()
                                + "), count(*) FILTER (_symptom = " + Symptom.TIME_BACKWARDS.sql()
                                + "), (SELECT count(*) FROM (" + all
                                + ") WHERE _updated IS NULL), (SELECT count(*) FROM (" + all + ") WHERE _updated > "
                                + Scd2Columns.micros(rows.table()
                                        .version()
                                        .committed()
                                        .orElse(now)
                                        .plusSeconds(600)) + ") FROM ("
                                + queries.against(versions.all(queries.values()), all) + ")",
                        access.progress(),
                        row -> List.of(
                                new Doubt(row.getLong(1), "row", "changed while " + column + " stayed the same"),
                                new Doubt(row.getLong(2), "row", "changed while " + column + " moved backwards"),
                                new Doubt(row.getLong(3), "row", "had no " + column),
                                new Doubt(row.getLong(4), "row", "had " + column + " in the future")))
                .get(0);
    }
}
