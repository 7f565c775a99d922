package io.driftscope.compute;

import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.QueryException;
import io.driftscope.scan.Relation;
import io.driftscope.scan.Slice;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.util.List;
import java.util.function.Function;

/** Finds the file behind a failed read, which DuckDB often does not name, by reading ever smaller halves again. */
public final class DamagedSlices {
    private final Database database;
    private final Function<List<Slice>, Relation> read;
    private final Progress progress;

    public DamagedSlices(Database database, Function<List<Slice>, Relation> read, Progress progress) {
        this.database = database;
        this.read = read;
        this.progress = progress;
    }

    /** The failure itself, unless one of the slices cannot be read even without the question. */
    public UserException explain(QueryException failure, List<Slice> slices) {
        if (failure.isOutOfMemory() || failure.isAboutValues()) {
            return failure;
        }
        List<Slice> suspects = slices;
        while (suspects.size() > 1) {
            int middle = suspects.size() / 2;
            suspects = fails(suspects.subList(0, middle))
                    ? suspects.subList(0, middle)
                    : suspects.subList(middle, suspects.size());
        }
        return fails(suspects)
                ? new UserException(
                        "Cannot read the data file " + suspects.get(0).path() + " or its deletes: " + failure.detail(),
                        "The file is damaged. Restore it, or pick snapshots that do not need it.",
                        failure)
                : failure;
    }

    private boolean fails(List<Slice> slices) {
        try (Relation relation = read.apply(slices)) {
            database.execute("SELECT max(hash(COLUMNS(*))) FROM (" + relation.sql() + ")", progress);
            return false;
        } catch (QueryException unreadable) {
            return true;
        }
    }
}
