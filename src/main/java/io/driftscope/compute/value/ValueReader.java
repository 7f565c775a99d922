package io.driftscope.compute.value;

import io.driftscope.compute.BoundQuestion;
import io.driftscope.compute.BoundSide;
import io.driftscope.compute.ReadLog;
import io.driftscope.compute.SessionState;
import io.driftscope.compute.partial.ResultKey;
import io.driftscope.compute.partial.SliceTotals;
import io.driftscope.compute.partial.StoredTable;
import io.driftscope.duckdb.Database;
import io.driftscope.scan.Relation;
import io.driftscope.scan.Slice;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;

/** Reads one question's tables of values. Closing it drops those that are not kept for later questions. */
public final class ValueReader implements AutoCloseable {
    /** Commits mostly change recent files, so this share of the rows stays out of a base. */
    private static final int NEWEST_ONE_IN = 16;

    /** The same where a table has a few large files: the newest one stays out if it is no more than this. */
    private static final int NEWEST_FILE_ONE_IN = 5;

    private static final int SAMPLED_ONE_IN = 32;

    private final SessionState state;
    private final BoundQuestion question;
    private final ReadLog log;
    private final Progress progress;
    private final Database database;
    private final List<String> temporary = new ArrayList<>();

    public ValueReader(SessionState state, BoundQuestion question, ReadLog log, Progress progress) {
        this.state = state;
        this.question = question;
        this.log = log;
        this.progress = progress;
        this.database = state.database();
    }

    /** The slices that {@link #read} would read. */
    public List<Slice> missing(ValueColumns columns, BoundSide side, List<Slice> slices) {
        return findBase(columns, side, slices).map(base -> base.lacking(slices)).orElse(slices);
    }

    /** False if a sample shows that the table would be about as long as the rows, so that it is better to scan those. */
    public boolean pays(ValueColumns columns, BoundSide side, List<Slice> slices) {
        List<String> grouping = new ArrayList<>(question.keys());
        if (columns.kind() == ValueColumns.Kind.COUNTS) {
            grouping.add(columns.value());
        }
        long sampled = Slice.recordsIn(slices) / SAMPLED_ONE_IN;
        long tooMany = Math.max(sampled / 2, state.limits().fewRows());
        if (grouping.isEmpty()
                || sampled <= tooMany
                || findBase(columns, side, slices).isPresent()) {
            return true;
        }
        List<Slice> sample = slices.subList(0, Math.min(slices.size(), reaching(slices, sampled) + 1));
        try (Relation rows = state.read(side, sample, progress)) {
            return database.number(
                            "SELECT approx_count_distinct(hash(" + String.join(", ", grouping) + ")) FROM ("
                                    + question.keyedRows(rows.sql()) + " LIMIT " + sampled + ")",
                            progress)
                    <= tooMany;
        }
    }

    /** The values of the slices, of which there must be at least one. Most come from a base, which is kept. */
    public ValueTables read(ValueColumns columns, BoundSide side, List<Slice> slices) {
        BaseStore.Base base = findBase(columns, side, slices).orElseGet(() -> newBase(columns, side, older(slices)));
        return add(
                new ValueTables(question.keys(), base.table(), base.dictionary(), List.of()),
                columns,
                side,
                base.lacking(slices));
    }

    /** With the values of more slices, in a table that lasts until this is closed. */
    public ValueTables add(ValueTables known, ValueColumns columns, BoundSide side, List<Slice> slices) {
        return known.plus(readOnce(columns, known.dictionary(), side, slices));
    }

    private Optional<BaseStore.Base> findBase(ValueColumns columns, BoundSide side, List<Slice> slices) {
        ResultKey key = keyOf(columns, side);
        return state.bases().find(key, slices).or(() -> {
            StoredTable stored = new StoredTable(state, key, side);
            if (!stored.exists()) {
                return Optional.empty();
            }
            String table = readOnce(columns, Optional.empty(), side, List.of());
            return stored.loadInto(table, listed -> BaseStore.serves(new HashSet<>(listed), slices), progress)
                    .map(listed -> keep(key, table, Optional.empty(), listed));
        });
    }

    private BaseStore.Base newBase(ValueColumns columns, BoundSide side, List<Slice> slices) {
        ResultKey key = keyOf(columns, side);
        List<String> fingerprints =
                slices.stream().map(StoredTable::fingerprint).toList();
        String table = readOnce(columns, Optional.empty(), side, slices);
        if (ValueDictionary.pays(columns, table, state.limits(), database, progress)) {
            ValueDictionary dictionary = new ValueDictionary(newTemporaryTable());
            String bitmaps = newTemporaryTable();
            dictionary.encode(table, question.keys(), bitmaps, database, progress);
            return keep(key, bitmaps, Optional.of(dictionary), fingerprints);
        }
        BaseStore.Base base = keep(key, table, Optional.empty(), fingerprints);
        StoredTable stored = new StoredTable(state, key, side);
        stored.noteRead(slices);
        stored.save(base.table(), base.rows(), fingerprints);
        return base;
    }

    private BaseStore.Base keep(
            ResultKey key, String table, Optional<ValueDictionary> dictionary, List<String> fingerprints) {
        long rows = rowsIn(table)
                + dictionary.map(numbers -> rowsIn(numbers.table())).orElse(0L);
        BaseStore.Base base = new BaseStore.Base(key, table, dictionary, new HashSet<>(fingerprints), rows);
        base.tables().forEach(temporary::remove);
        return state.bases().add(base);
    }

    private long rowsIn(String relation) {
        return database.number("SELECT count(*) FROM " + relation, progress);
    }

    private ResultKey keyOf(ValueColumns columns, BoundSide side) {
        return ResultKey.of(
                question,
                side,
                columns.query(question, "", Optional.empty()),
                state.lookups().joins(side.lookups(), progress));
    }

    private String readOnce(
            ValueColumns columns, Optional<ValueDictionary> dictionary, BoundSide side, List<Slice> slices) {
        String table = newTemporaryTable();
        if (!slices.isEmpty()) {
            progress.report("Reading the values of " + Plural.of(slices.size(), "file"), Progress.UNKNOWN);
        }
        new SliceTotals(state, log, progress)
                .read(
                        side,
                        slices,
                        rows -> database.execute(
                                "CREATE TABLE " + table + " AS " + columns.query(question, rows.sql(), dictionary),
                                progress));
        slices.forEach(log::count);
        if (!question.keys().isEmpty() && !slices.isEmpty()) {
            database.execute(columns.insertTotals(table, question.keys()), progress);
        }
        return table;
    }

    private String newTemporaryTable() {
        String table = database.newTableName("values");
        temporary.add(table);
        return table;
    }

    private static List<Slice> older(List<Slice> slices) {
        List<Slice> newestFirst = slices.stream()
                .sorted(Comparator.comparingLong(ValueReader::lastChange).reversed())
                .toList();
        long rows = Slice.recordsIn(slices);
        int newest = Math.max(
                reaching(newestFirst, rows / NEWEST_ONE_IN),
                reaching(newestFirst.subList(0, 1), rows / NEWEST_FILE_ONE_IN));
        Set<Slice> left = new HashSet<>(newestFirst.subList(0, Math.min(newest, slices.size() / NEWEST_FILE_ONE_IN)));
        return slices.stream().filter(slice -> !left.contains(slice)).toList();
    }

    /** How many of the first slices have no more than this many rows. */
    private static int reaching(List<Slice> slices, long rows) {
        long total = 0;
        for (int count = 0; count < slices.size(); count++) {
            total += slices.get(count).recordCount();
            if (total > rows) {
                return count;
            }
        }
        return slices.size();
    }

    /** In format version 1 all are zero, and the plan's order, which has the newest manifest first, decides. */
    private static long lastChange(Slice slice) {
        return Stream.<ContentFile<?>>concat(Stream.of(slice.file()), slice.deletes().stream())
                .mapToLong(file -> Objects.requireNonNullElse(file.fileSequenceNumber(), 0L))
                .max()
                .orElseThrow();
    }

    @Override
    public void close() {
        temporary.forEach(database::drop);
    }
}
