package io.driftscope.diff;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sandbox;
import io.driftscope.question.Functions;
import io.driftscope.question.Question;
import io.driftscope.scan.Planner;
import io.driftscope.scan.SliceReader;
import io.driftscope.task.Progress;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the questions about one table share: its database, its plans and the partial results so far. */
final class Reading implements AutoCloseable {
    private final Sandbox sandbox;
    private final Planner planner = new Planner();
    private final SliceReader slices;
    private final long maxPartialRows;
    private @Nullable Functions functions;
    private @Nullable PartialStore partials;

    Reading(OpenTable table, Sandbox sandbox, long maxPartialRows) {
        this.sandbox = sandbox;
        this.slices = new SliceReader(table, sandbox);
        this.maxPartialRows = maxPartialRows;
    }

    BoundQuestion bind(Comparison comparison, Question question, Instant now) {
        database().useTimeZone(question.zone());
        return new QuestionBinder(database(), functions(), comparison).bind(question, now);
    }

    /** Plans both sides, and readies the database for reading them. */
    PlannedPair plan(BoundQuestion question, Progress progress) {
        PlannedPair pair = PlannedPair.of(question, planner, progress);
        slices.admit(pair.split().all());
        database().useTimeZone(question.question().zone());
        return pair;
    }

    Database database() {
        return sandbox.database();
    }

    SliceReader slices() {
        return slices;
    }

    Functions functions() {
        if (functions == null) {
            functions = new Functions(database());
        }
        return functions;
    }

    PartialStore partials() {
        if (partials == null || !partials.isIn(database())) {
            partials = new PartialStore(database(), maxPartialRows);
        }
        return partials;
    }

    @Override
    public void close() {
        sandbox.close();
    }
}
