package io.driftscope.testing;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * A seeded table history that draws on every kind of commit.
 *
 * <p>The columns {@code id} (which sometimes repeats or is NULL), {@code day}, {@code country} and {@code amount} keep
 * their names. {@code channel} is renamed to {@code medium} and back, {@code quantity} and {@code amount} are widened,
 * and {@code note} is added, dropped and added again as a new field. Any value may be NULL.
 */
public final class RandomHistory {
    public static final int ID = 1;
    public static final int DAY = 2;
    public static final int COUNTRY = 3;
    public static final int CHANNEL = 4;
    public static final int QUANTITY = 5;
    public static final int AMOUNT = 6;
    public static final LocalDate FIRST_DAY = LocalDate.parse("2024-02-27");

    /** What a step does. Deletes by position are deletion vectors once the table is in format 3. */
    public enum Step {
        APPEND,
        REPLAY,
        COPY_ON_WRITE,
        POSITION_DELETE,
        EQUALITY_DELETE,
        UPSERT,
        COMPACT,
        RENAME,
        WIDEN,
        ADD_OR_DROP,
        REPARTITION,
        UPGRADE,
        ROLLBACK,
        BRANCH,
        TAG,
        EXPIRE,
        EXPIRE_CLEARING_PARENTS,
        REPLACE,
        OVERWRITE
    }

    private static final String COLUMNS =
            "id long, day date, country string, channel string, quantity int, amount decimal(9,2)";
    private static final List<String> COUNTRIES = List.of("DE", "BR", "US", "");
    private static final List<String> CHANNELS = List.of("web", "app", "o'phone");

    private final Random random;
    private final TestTable table;
    private final List<FileFormat> formats;
    private final List<Step> steps = new ArrayList<>();
    private final List<Long> mainStates = new ArrayList<>();
    private final Set<Long> firstReachedByRollback = new HashSet<>();
    private long lastId;

    private RandomHistory(Path folder, long seed) {
        // Neighbouring seeds give java.util.Random nearly the same first draws.
        random = new Random(new SplittableRandom(seed).nextLong());
        table = TestTable.create(folder, 1 + random.nextInt(3), COLUMNS);
        formats = pick(List.of(
                List.of(FileFormat.PARQUET),
                List.of(FileFormat.PARQUET, FileFormat.AVRO),
                List.of(FileFormat.PARQUET, FileFormat.ORC, FileFormat.AVRO)));
    }

    /** Writes a first append and then this many steps, dealt from shuffled decks of all the kinds. */
    public static RandomHistory write(Path folder, long seed, int length) {
        RandomHistory history = new RandomHistory(folder, seed);
        if (history.random.nextBoolean()) {
            history.repartition();
        }
        history.table.append(history.newRows(12));
        history.noteMain();
        List<Step> deck = new ArrayList<>();
        while (history.steps.size() < length) {
            if (deck.isEmpty()) {
                deck.addAll(List.of(Step.values()));
                deck.add(Step.POSITION_DELETE);
                Collections.shuffle(deck, history.random);
            }
            history.take(deck.remove(0));
        }
        return history;
    }

    public TestTable table() {
        return table;
    }

    public List<Step> steps() {
        return List.copyOf(steps);
    }

    /** The snapshot that main was at after each run, oldest first, expired ones included. */
    public List<Long> mainStates() {
        return List.copyOf(mainStates);
    }

    /** Whether main first came to the snapshot by a rollback: it is of a branch, or the delete of an overwrite. */
    public boolean wasFirstReachedByRollback(long snapshotId) {
        return firstReachedByRollback.contains(snapshotId);
    }

    /** The snapshots that have not expired, of every branch, oldest first. */
    public List<Long> snapshots() {
        return table.metadata().snapshots().stream().map(Snapshot::snapshotId).toList();
    }

    private void take(Step step) {
        steps.add(step);
        table.format(pick(formats));
        if (table.liveRows().isEmpty()) {
            table.at(table.nextTime().plus(Duration.ofHours(1))).append(newRows(6));
            noteMain();
        }
        switch (step) {
            case APPEND -> table.append(newRows(1 + random.nextInt(6)));
            case REPLAY ->
                table.append(liveRows(someRows()).stream().map(Row::of).toList());
            case COPY_ON_WRITE -> {
                Predicate<Record> matches = someRows();
                table.copyOnWrite(matches, restated(matches));
            }
            case POSITION_DELETE -> {
                Predicate<Record> matches = someRows();
                upgradeTo(2).deleteByPosition(matches, restated(matches));
            }
            case EQUALITY_DELETE -> {
                Record victim = pick(table.liveRows()).record();
                upgradeTo(2)
                        .deleteByEquality(
                                List.of("day", "country"),
                                List.of(Row.row(victim.getField("day"), victim.getField("country"))));
            }
            case UPSERT -> {
                Predicate<Record> matches = someRows();
                List<Row> keys = liveRows(matches).stream()
                        .map(record -> Row.row(new Object[] {record.getField("id")}))
                        .toList();
                upgradeTo(2).deleteByEquality(List.of("id"), keys, restated(matches));
            }
            case COMPACT -> table.compact(random.nextBoolean() ? record -> true : someRows());
            case RENAME -> {
                String name = schema().findColumnName(CHANNEL);
                table.alter(change -> change.renameColumn(name, name.equals("channel") ? "medium" : "channel"))
                        .append(newRows(2));
            }
            case WIDEN ->
                table.alter(change -> change.updateColumn("quantity", Types.LongType.get())
                                .updateColumn("amount", Types.DecimalType.of(20, 2)))
                        .append(newRows(2));
            case ADD_OR_DROP -> addOrDropNote();
            case REPARTITION -> repartition();
            case UPGRADE -> upgradeTo(Math.min(3, table.metadata().formatVersion() + 1));
            case ROLLBACK -> {
                table.rollBackTo(pick(snapshots()));
                if (!mainStates.contains(table.head())) {
                    firstReachedByRollback.add(table.head());
                }
            }
            case BRANCH -> {
                String name = "branch" + steps.size();
                Predicate<Record> matches = someRows();
                table.branch(name).on(name).copyOnWrite(matches, restated(matches));
                table.on(SnapshotRef.MAIN_BRANCH);
            }
            case TAG -> table.tag("tag" + steps.size());
            case REPLACE -> table.replace(rebuilt());
            case OVERWRITE -> table.overwrite(rebuilt());
            case EXPIRE, EXPIRE_CLEARING_PARENTS -> {
                List<Long> unnamed = new ArrayList<>(snapshots());
                table.iceberg().refs().values().forEach(ref -> unnamed.remove(ref.snapshotId()));
                if (!unnamed.isEmpty() && step == Step.EXPIRE) {
                    table.expire(pick(unnamed));
                } else if (!unnamed.isEmpty()) {
                    table.expireClearingParents(pick(unnamed));
                }
            }
        }
        noteMain();
    }

    private void noteMain() {
        if (mainStates.isEmpty() || mainStates.get(mainStates.size() - 1) != table.head()) {
            mainStates.add(table.head());
        }
    }

    /** Most of the rows as they are, some restated and some new. */
    private List<Row> rebuilt() {
        Predicate<Record> matches = someRows();
        List<Row> rows =
                new ArrayList<>(liveRows(matches.negate()).stream().map(Row::of).toList());
        rows.addAll(List.of(restated(matches)));
        rows.addAll(newRows(2));
        return rows;
    }

    private void addOrDropNote() {
        if (schema().findField("note") == null) {
            // Iceberg's ORC reader cannot supply defaults.
            boolean withDefault = table.metadata().formatVersion() >= 3 && !formats.contains(FileFormat.ORC);
            table.alter(change ->
                            change.addColumn("note", Types.StringType.get(), withDefault ? Literal.of("unset") : null))
                    .append(newRows(3));
            noteMain();
            if (random.nextBoolean()) {
                return;
            }
        }
        table.alter(change -> change.deleteColumn("note"));
        if (random.nextBoolean()) {
            table.alter(change -> change.addColumn("note", Types.StringType.get()));
        }
        table.append(newRows(3));
    }

    private void repartition() {
        table.iceberg().spec().fields().stream()
                .filter(field -> !field.transform().isVoid())
                .forEach(field -> table.repartition(spec -> spec.removeField(field.name())));
        table.repartition(spec -> spec.addField(
                "part" + table.iceberg().specs().size(),
                pick(List.of(Expressions.ref("country"), Expressions.month("day"), Expressions.bucket("id", 2)))));
    }

    private TestTable upgradeTo(int version) {
        return table.metadata().formatVersion() < version
                ? table.property("format-version", Integer.toString(version))
                : table;
    }

    /** Matches at least one live row, and sometimes only one copy of a repeated row. */
    private Predicate<Record> someRows() {
        Set<Record> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int count = 1 + random.nextInt(4); count > 0; count--) {
            chosen.add(pick(table.liveRows()).record());
        }
        return chosen::contains;
    }

    private List<Record> liveRows(Predicate<Record> matches) {
        return table.liveRows().stream()
                .map(Oracle.StoredRow::record)
                .filter(matches)
                .toList();
    }

    /** New versions of about two thirds of the rows; the rest stay deleted. */
    private Row[] restated(Predicate<Record> matches) {
        return liveRows(matches).stream()
                .filter(record -> random.nextInt(3) > 0)
                .map(record -> random.nextBoolean()
                        ? record.copy("amount", amount())
                        : record.copy("country", pick(COUNTRIES)))
                .map(Row::of)
                .toArray(Row[]::new);
    }

    private List<Row> newRows(int count) {
        List<Row> rows = new ArrayList<>();
        while (rows.size() < count) {
            lastId++;
            Object[] values = {
                orNull(random.nextInt(8) == 0 ? 1 + random.nextLong(lastId) : lastId),
                orNull(FIRST_DAY.plusDays(random.nextInt(5 + (steps.size() / 4)))),
                orNull(pick(COUNTRIES)),
                orNull(pick(CHANNELS)),
                orNull(random.nextInt(9)),
                orNull(amount()),
                orNull(pick(List.of("gift", "rush")))
            };
            rows.add(Row.row(Arrays.copyOf(values, schema().columns().size())));
        }
        return rows;
    }

    private Schema schema() {
        return table.iceberg().schema();
    }

    private BigDecimal amount() {
        return BigDecimal.valueOf(random.nextInt(25_000) - 5_000, 2);
    }

    private @Nullable Object orNull(Object value) {
        return random.nextInt(10) == 0 ? null : value;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
