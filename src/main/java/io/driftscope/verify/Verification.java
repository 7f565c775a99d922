package io.driftscope.verify;

import io.driftscope.compute.metric.Change;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.task.Plural;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The record of one comparison with an engine. It belongs to one question and pair of snapshots, and exists only for a
 * whole result: one that was cut short is refused.
 *
 * @param checkId the mark of that question and pair, which the SQL puts in every row
 * @param rows the rows compared: the total and each group
 * @param differences the first {@value #MAX_DIFFERENCES}
 * @param notes what else a reader should know, such as an engine that has not refreshed
 */
public record Verification(
        String checkId,
        String table,
        String from,
        String to,
        String sql,
        Witness witness,
        long rows,
        long rowsThatDiffer,
        String tolerance,
        List<Difference> differences,
        List<Reason> reasons,
        List<String> notes) {
    public static final int MAX_DIFFERENCES = 1_000;

    /**
     * The engine that the result was compared with, and how its answer was obtained.
     *
     * @param ran whether Driftscope ran the query itself; otherwise its result was pasted
     * @param currentSnapshot the snapshot that the engine reads when a query names none
     */
    public record Witness(
            String engine,
            Dialect dialect,
            Optional<String> version,
            Optional<String> queryId,
            Instant time,
            boolean ran,
            Optional<String> currentSnapshot) {
        /** As in "prod (Trino 434)". */
        public String label() {
            String product =
                    dialect.label() + version.map(number -> " " + number).orElse("");
            return engine.equalsIgnoreCase(dialect.id()) ? product : engine + " (" + product + ")";
        }
    }

    /**
     * One value that differs, or a group that only one of the two has.
     *
     * @param group as in "country = BR", or "Total"
     * @param key the group's values; empty for the total
     */
    public record Difference(
            String group,
            List<@Nullable String> key,
            String column,
            @Nullable String local,
            @Nullable String engine) {
        /** Stands in for the column where a whole group is missing on one side. */
        public static final String GROUP = "the group";

        public static final String PRESENT = "present";
        public static final String ABSENT = "absent";

        /** The engine's value less the local one, where both are numbers. */
        public Optional<BigDecimal> gap() {
            return Change.number(engine).flatMap(theirs -> Change.number(local).map(theirs::subtract));
        }
    }

    /** A likely cause of a disagreement. */
    public record Reason(String code, String message) {}

    public Verification {
        differences = List.copyOf(differences);
        reasons = List.copyOf(reasons);
        notes = List.copyOf(notes);
    }

    public boolean agrees() {
        return rowsThatDiffer == 0;
    }

    /** The outcome in one sentence. */
    public String summary() {
        if (agrees()) {
            return witness.label() + " gives the same result"
                    + (rows == 1 ? "." : " for the total and " + Plural.of(rows - 1, "group") + ".");
        }
        List<String> groups =
                differences.stream().map(Difference::group).distinct().limit(3).toList();
        return witness.label() + " gives another result for " + String.join("; ", groups)
                + (rowsThatDiffer > groups.size()
                        ? " and " + Plural.of(rowsThatDiffer - groups.size(), "more group")
                        : "")
                + ".";
    }
}
