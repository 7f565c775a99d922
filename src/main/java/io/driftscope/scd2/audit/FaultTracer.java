package io.driftscope.scd2.audit;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.scd2.KeyedRows;
import io.driftscope.scd2.ScratchTables;
import io.driftscope.scd2.SourceRows;
import io.driftscope.scd2.VersionRows;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Undoes commit after commit on the rows of the faulty keys, reading only the files that each changed. The commit
 * whose undoing clears a fault is its origin. On the way it notes the closed versions that each commit rewrote.
 */
final class FaultTracer {
    private final RowAccess access;
    private final ScratchTables tables;
    private final VersionRows versions;
    private final Optional<SourceRows> source;
    private final FaultTable faults;
    private final FaultQueries queries;
    private final KeyedRows keyed;
    private final List<String> notes = new ArrayList<>();
    private String suspects = "";
    private String state = "";
    private Optional<String> sourceState = Optional.empty();

    FaultTracer(
            RowAccess access,
            ScratchTables tables,
            VersionRows versions,
            Optional<SourceRows> source,
            FaultTable faults) {
        this.access = access;
        this.tables = tables;
        this.versions = versions;
        this.source = source;
        this.faults = faults;
        this.queries = new FaultQueries(versions, source);
        this.keyed = versions.keyed();
    }

    List<String> notes() {
        return notes;
    }

    /** Returns how many of the history table's commits were looked at. */
    int trace(TracedRuns steps, String rows, Optional<String> sourceRows) {
        suspects = tables.create("SELECT DISTINCT " + keyed.keys() + " FROM (" + faults.untraced(fault -> true) + ")");
        state = tables.create(ofSuspects(rows));
        sourceState = sourceRows.map(all -> tables.create(ofSuspects(all)));
        access.release();
        int traced = 0;
        int done = 0;
        for (TracedRuns.Step step : steps.newestFirst()) {
            access.progress()
                    .report(
                            "Tracing the faults to their commits",
                            (double) done++ / steps.newestFirst().size());
            FaultOrigin origin = step.origin();
            Predicate<Fault> among = fault -> fault.needsSource() || !origin.inSource();
            if (origin.inSource() && !faults.hasUntraced(among)) {
                continue;
            }
            Optional<String> end =
                    step.change().isPresent() ? undo(origin, step.change().get(), among) : Optional.of(step.end());
            if (end.isPresent()) {
                notes.add(end.get());
                faults.blame(
                        new FaultOrigin(origin.commit(), origin.inSource(), false, origin.missedBy()),
                        among,
                        Optional.empty());
                if (!origin.inSource()) {
                    break;
                }
            } else if (!origin.inSource()) {
                traced++;
            }
        }
        return traced;
    }

    /** Gives the reason if the commit's files cannot be read any more. */
    private Optional<String> undo(FaultOrigin origin, TracedRuns.Change change, Predicate<Fault> among) {
        try {
            if (origin.inSource()) {
                SourceRows rows = source.orElseThrow();
                sourceState = Optional.of(undone(
                        sourceState.orElseThrow(),
                        rows.of(change.after(), change.come()),
                        rows.of(change.before(), change.gone())));
            } else {
                if (!change.gone().isEmpty()) {
                    faults.add(origin, rewrites(change));
                }
                if (!faults.hasUntraced(among)) {
                    return Optional.empty();
                }
                state = undone(
                        state,
                        versions.of(change.after(), change.come(), queries.values()),
                        versions.of(change.before(), change.gone(), queries.values()));
            }
            String rows = "SELECT * FROM " + state;
            Optional<String> others = sourceState
                    .filter(table -> faults.hasUntraced(Fault::needsSource))
                    .map(table -> "SELECT * FROM " + table);
            faults.blame(
                    origin,
                    among,
                    Optional.of(
                            origin.inSource()
                                    ? queries.against(rows, others.orElseThrow())
                                    : queries.all(rows, others)));
            return Optional.empty();
        } catch (UserException unreadable) {
            return Optional.of(TracedRuns.unreadable(origin, unreadable));
        } finally {
            access.release();
        }
    }

    private String undone(String table, String come, String gone) {
        return tables.replace(
                table,
                "(SELECT * FROM " + table + " EXCEPT ALL " + ofSuspects(come) + ") UNION ALL " + ofSuspects(gone));
    }

    private String ofSuspects(String rows) {
        return "SELECT r.* FROM (" + rows + ") r SEMI JOIN " + suspects + " s ON " + keyed.sameKey("r", "s");
    }

    /**
     * A removed closed version counts as edited if the commit added one with the same key and start, or the same id.
     */
    private String rewrites(TracedRuns.Change change) {
        String gone = versions.of(change.before(), change.gone(), versions.everyColumn());
        String come = versions.of(change.after(), change.come(), versions.everyColumn());
        String net = "SELECT * EXCLUDE (_sign), sum(_sign) AS _net FROM (SELECT *, -1 AS _sign FROM (" + gone
                + ") UNION ALL SELECT *, 1 FROM (" + come + ")) GROUP BY ALL HAVING sum(_sign) <> 0";
        String sameVersion = "(a._start IS NOT DISTINCT FROM b._start OR a._end = b._end"
                + versions.history()
                        .columns()
                        .versionId()
                        .map(keyed::sql)
                        .map(id -> " OR a." + id + " = b." + id)
                        .orElse("")
                + ")";
        String changed = VersionRows.namesWhere(
                keyed.layout().columns().stream().map(RowColumn::name).toList(),
                name -> "a." + keyed.sql(name) + " IS DISTINCT FROM b." + keyed.sql(name));
        String lost = "SELECT *, row_number() OVER () AS _number FROM net WHERE _net < 0 AND _end IS NOT NULL";
        return "WITH net AS MATERIALIZED (" + net + "), lost AS MATERIALIZED (" + lost
                + "), edits AS (SELECT a._number, arg_min(" + changed + ", length(" + changed
                + ")) AS _names FROM lost a JOIN net b ON " + keyed.sameKey("a", "b") + " WHERE b._net > 0 AND "
                + sameVersion + " GROUP BY 1) SELECT " + keyed.keys() + ", CASE WHEN _names IS NULL THEN "
                + Fault.CLOSED_REMOVED.sql() + " ELSE " + Fault.CLOSED_EDITED.sql() + " END, " + Symptom.PLAIN.sql()
                + ", _start, coalesce(_names, '') FROM lost LEFT JOIN edits USING (_number)";
    }
}
