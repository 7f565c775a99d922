package io.driftscope.diff;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.duckdb.QueryException;
import io.driftscope.duckdb.Sandbox;
import io.driftscope.question.Question;
import io.driftscope.question.QuestionException;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Timeline;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.iceberg.Schema;

/** An open table, ready for questions. It answers one at a time; cancel the running one to make way for the next. */
public final class TableSession implements AutoCloseable {
    /** Starts a session on a table. */
    public interface Factory {
        TableSession open(OpenTable table);
    }

    private final OpenTable table;
    private final Timeline timeline;
    private final Reading reading;
    private final Clock clock;
    private final Map<Schema, List<String>> dimensionsBySchema = new HashMap<>();
    /** Fair, so that work which comes in many short turns lets a click through. */
    private final ReentrantLock turn = new ReentrantLock(true);

    private boolean closed;

    /** Takes over the sandbox. */
    public TableSession(OpenTable table, Sandbox sandbox, Clock clock) {
        this(table, sandbox, clock, PartialStore.DEFAULT_MAX_ROWS);
    }

    TableSession(OpenTable table, Sandbox sandbox, Clock clock, long maxPartialRows) {
        this.table = table;
        this.timeline = new Timeline(table);
        this.reading = new Reading(table, sandbox, maxPartialRows);
        this.clock = clock;
    }

    public OpenTable table() {
        return table;
    }

    public Timeline timeline() {
        return timeline;
    }

    public MetricDiff diff(Comparison comparison, Question question, Progress progress) {
        return answer(progress, () -> start(comparison, question, progress).complete());
    }

    /** Hands over the deltas first, where they can be had without the shared slices. */
    public MetricDiff diff(
            Comparison comparison, Question question, Progress progress, Consumer<MetricDiff> earlyDeltas) {
        return answer(progress, () -> {
            DiffRun run = start(comparison, question, progress);
            if (run.hasEarlyDeltas()) {
                earlyDeltas.accept(run.deltas());
            }
            return run.complete();
        });
    }

    /** The deltas of sums and counts, from the slices that differ and no others. */
    public MetricDiff deltas(Comparison comparison, Question question, Progress progress) {
        return answer(progress, () -> {
            DiffRun run = start(comparison, question, progress);
            run.needsSharedSlices().ifPresent(metric -> {
                throw new QuestionException(
                        metric.part(),
                        metric.text(),
                        new UserException(
                                "Its delta depends on the rows that A and B share.",
                                "Only a single sum or count can be diffed from the changed files alone."));
            });
            return run.deltas();
        });
    }

    /** Refuses a question that could not be answered, and reads no data. */
    public void check(Comparison comparison, Question question) {
        answer(Progress.silent(), () -> reading.bind(comparison, question, clock.instant()));
    }

    /** The dimensions that are worth a look, the likeliest first. A sample decides which; it yields no figure. */
    public List<String> plausibleDimensions(Comparison comparison, ZoneId zone, Progress progress) {
        return answer(progress, () -> {
            List<String> known = dimensionsBySchema.getOrDefault(comparison.schemaB(), List.of());
            List<String> found = known.isEmpty()
                    ? new DimensionScout(reading, comparison).find(zone, clock.instant(), progress)
                    : known;
            dimensionsBySchema.put(comparison.schemaB(), found);
            return found;
        });
    }

    /** One turn at the table's database, for the other kinds of question in this package. */
    <T> T withReading(Progress progress, Function<Reading, T> work) {
        return answer(progress, () -> work.apply(reading));
    }

    Instant now() {
        return clock.instant();
    }

    private DiffRun start(Comparison comparison, Question question, Progress progress) {
        return new DiffRun(reading, comparison, question, clock.instant(), progress);
    }

    private <T> T answer(Progress progress, Supplier<T> work) {
        turn.lock();
        try {
            progress.stopIfCancelled();
            if (closed) {
                throw new CancellationException();
            }
            try {
                return work.get();
            } catch (QueryException failure) {
                throw explained(failure);
            } finally {
                reading.partials().trim();
            }
        } finally {
            turn.unlock();
        }
    }

    private static UserException explained(QueryException failure) {
        if (failure.isOutOfMemory()) {
            return new UserException(
                    "The question needs more memory or disk than there is.",
                    "Add a filter, or group more coarsely.",
                    failure);
        }
        return failure.isAboutValues()
                ? new UserException(
                        "The question met a value that it cannot take: " + failure.detail(),
                        "Check its constants and casts; TRY_CAST gives NULL where a value does not convert.",
                        failure)
                : failure;
    }

    @Override
    public void close() {
        turn.lock();
        try {
            closed = true;
            reading.close();
        } finally {
            turn.unlock();
        }
    }
}
