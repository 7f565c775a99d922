package io.driftscope.compute.partial;

import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.scan.Relation;
import io.driftscope.scan.Slice;
import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The partial results of one question, slice by slice, in a table of DuckDB's. It starts with those that the cache has. */
public final class PartialTable {
    private static final int MAX_UTINYINT = 255;

    private final Database database;
    private final String name;
    private final ReuseLimits limits;
    private final UnaryOperator<String> query;
    private final boolean hasDimensions;
    private final StoredTable stored;
    private final Map<Slice.Id, Integer> numbers = new HashMap<>();

    /** Of all slices, in the order of their numbers. */
    private final List<String> fingerprints = new ArrayList<>();

    /** The numbers of the slices from the cache that no question has asked for yet, by fingerprint. */
    private final Map<String, Integer> unclaimed = new HashMap<>();

    private long rows;
    private long unsavedWork;

    /** @param query aggregates a relation by {@link Relation#SLICE} and the dimensions */
    PartialTable(
            Database database,
            UnaryOperator<String> query,
            boolean hasDimensions,
            String noRows,
            ReuseLimits limits,
            StoredTable stored) {
        this.hasDimensions = hasDimensions;
        this.database = database;
        this.name = database.newTableName("partials");
        this.limits = limits;
        this.query = query;
        this.stored = stored;
        database.execute("CREATE TABLE " + name + " AS " + query.apply(noRows), Progress.silent());
        stored.loadInto(name, slices -> true, Progress.silent()).ifPresent(slices -> {
            fingerprints.addAll(slices);
            IntStream.range(0, slices.size()).forEach(number -> unclaimed.put(slices.get(number), number));
            rows = database.number("SELECT count(*) FROM " + name, Progress.silent());
        });
    }

    public List<Slice> missing(List<Slice> slices) {
        return slices.stream()
                .filter(slice -> !numbers.containsKey(slice.id()) && !claim(slice))
                .toList();
    }

    private boolean claim(Slice slice) {
        Integer number = unclaimed.isEmpty() ? null : unclaimed.remove(StoredTable.fingerprint(slice));
        if (number != null) {
            numbers.put(slice.id(), number);
        }
        return number != null;
    }

    /**
     * Past its bound, the table keeps one result for the whole batch. It then serves only a question that takes each
     * batch whole, and must be dropped after it.
     */
    public void add(List<Slice> batch, Relation relation, Progress progress) {
        boolean bySlice = !isOverfull();
        int first = fingerprints.size();
        String number = bySlice ? Sql.cast(Relation.SLICE, quickestType(batch.size())) : "0";
        String grouped = query.apply(renumbered(number, relation.sql()));
        rows += database.execute(
                "INSERT INTO " + name + " " + renumbered(Sql.cast(Relation.SLICE, "INTEGER") + " + " + first, grouped),
                progress);
        for (int index = 0; index < batch.size(); index++) {
            numbers.put(batch.get(index).id(), first + (bySlice ? index : 0));
            fingerprints.add(StoredTable.fingerprint(batch.get(index)));
        }
        stored.noteRead(batch);
        unsavedWork += ReuseLimits.work(batch);
    }

    /**
     * Beside a dimension, DuckDB groups by a narrow number a sixth faster. Alone, a wide one is faster: it keeps DuckDB from
     * using a perfect hash table, which does not notice that all rows of a chunk are of one file.
     */
    private String quickestType(int slices) {
        return hasDimensions && slices <= MAX_UTINYINT ? "UTINYINT" : "INTEGER";
    }

    private static String renumbered(String number, String relation) {
        return "SELECT * REPLACE (" + number + " AS " + Relation.SLICE + ") FROM (" + relation + ")";
    }

    /** The partial results of slices that are not {@link #missing}. */
    public String select(Stream<Slice> slices) {
        List<Integer> wanted = slices.map(this::numberOf).distinct().toList();
        return "SELECT * FROM " + name + " WHERE " + Relation.SLICE + " IN " + Sql.integers(wanted);
    }

    /** The {@link Relation#SLICE} of a slice that is not {@link #missing}. It is the slice's alone unless the table is overfull. */
    public int numberOf(Slice slice) {
        return Objects.requireNonNull(numbers.get(slice.id()));
    }

    /** What it takes to keep, counted in rows. */
    public long weight() {
        return rows + fingerprints.size();
    }

    public boolean isOverfull() {
        return weight() > limits.maxRows();
    }

    /** Once enough has been read since the last time. */
    void saveIfWorthIt() {
        if (unsavedWork == 0 || unsavedWork < limits.minRowsRead()) {
            return;
        }
        unsavedWork = 0;
        if (weight() <= limits.maxStoredRows()) {
            stored.save(name, rows, fingerprints);
        } else {
            // It has filled up with slices of old snapshots, or was always too large. The next process starts afresh.
            stored.remove();
        }
    }

    void drop() {
        database.drop(name);
    }
}
