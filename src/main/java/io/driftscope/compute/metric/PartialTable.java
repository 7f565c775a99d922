package io.driftscope.compute.metric;

import static java.util.Objects.requireNonNull;

import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.scan.Relation;
import io.driftscope.scan.Slice;
import io.driftscope.task.Progress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The partial results of one question, slice by slice, in a table of DuckDB's. */
public final class PartialTable {
    private final Database database;
    private final String name;
    private final long maxRows;
    private final UnaryOperator<String> query;
    private final Map<Slice.Id, Integer> numbers = new HashMap<>();
    private int nextNumber;
    private long rows;

    /** @param query aggregates a relation by {@link Relation#SLICE} and the dimensions */
    PartialTable(Database database, UnaryOperator<String> query, String noRows, long maxRows) {
        this.database = database;
        this.name = database.newTableName("partials");
        this.maxRows = maxRows;
        this.query = query;
        database.execute("CREATE TABLE " + name + " AS " + query.apply(noRows), Progress.silent());
    }

    public List<Slice> missing(List<Slice> slices) {
        return slices.stream().filter(slice -> !numbers.containsKey(slice.id())).toList();
    }

    /**
     * Past its bound, the table keeps one result for the whole batch. It then serves only a question that takes each
     * batch whole, and must be dropped after it.
     */
    public void add(List<Slice> batch, Relation relation, Progress progress) {
        boolean bySlice = !isOverfull();
        String number = nextNumber + (bySlice ? " + " + Relation.SLICE : "");
        String numbered = "SELECT * REPLACE (" + number + " AS " + Relation.SLICE + ") FROM (" + relation.sql() + ")";
        rows += database.execute("INSERT INTO " + name + " " + query.apply(numbered), progress);
        for (int index = 0; index < batch.size(); index++) {
            numbers.put(batch.get(index).id(), nextNumber + (bySlice ? index : 0));
        }
        nextNumber += batch.size();
    }

    /** The partial results of slices that were added. */
    public String select(Stream<Slice> slices) {
        List<Integer> wanted = slices.map(slice -> requireNonNull(numbers.get(slice.id())))
                .distinct()
                .toList();
        return "SELECT * FROM " + name + " WHERE " + Relation.SLICE + " IN " + Sql.integers(wanted);
    }

    /** The {@link Relation#SLICE} of a slice that was added. It is the slice's alone unless the table is overfull. */
    public int numberOf(Slice slice) {
        return requireNonNull(numbers.get(slice.id()));
    }

    /** What it takes to keep, counted in rows. */
    long weight() {
        return rows + numbers.size();
    }

    public boolean isOverfull() {
        return weight() > maxRows;
    }

    void drop() {
        database.drop(name);
    }
}
