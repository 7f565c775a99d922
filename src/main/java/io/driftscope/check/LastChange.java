package io.driftscope.check;

import static java.util.stream.Collectors.joining;

import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.analysis.Executor;
import io.driftscope.analysis.kpi.KpiTerms;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.Matching;
import io.driftscope.question.Question;
import io.driftscope.rows.RowQuestion;
import io.driftscope.rows.Tolerance;
import io.driftscope.scan.schema.FieldPairs;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Lookups;
import io.driftscope.timeline.Run;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types;

/**
 * The last run that changed rows, which is what a check judges by default.
 *
 * @param idleRuns how many runs followed it and changed no row, such as compactions and empty commits
 */
record LastChange(Run run, int idleRuns) {
    /** The rows decide, as a commit's label and counts may say anything. */
    static LastChange upTo(Version head, TableSession session, Question question, Progress progress) {
        List<Run> runs = session.timeline().published(head);
        for (int idle = 0; idle < runs.size(); idle++) {
            Run run = runs.get(idle);
            if (run.followsGap()) {
                throw new UserException(
                        "The state before " + (run.isRollback() ? "the rollback to " : "") + "snapshot "
                                + run.end().id() + " has expired"
                                + (idle == 0 ? "" : ", and no later run changed a row") + ", so no run can be judged.",
                        "Keep more snapshots, or give the check a baseline.");
            }
            if (changesRows(run.change(), session, question, progress)) {
                return new LastChange(run, idle);
            }
        }
        throw new UserException(
                "No run has written a row to " + head.table().name() + ", so there is nothing to measure.", "");
    }

    private static boolean changesRows(Comparison change, TableSession session, Question asked, Progress progress) {
        Question count = Question.countingRows(asked.zone());
        RowQuestion rows =
                RowQuestion.of(change, new Matching(List.of(), unreadNewColumns(change, asked)), count, Tolerance.NONE);
        return session.deltas(change, count, progress).total().change(0).moved()
                || Executor.of(session).summarise(rows, progress).total() > 0;
    }

    /** Filling a column that the check does not read, as dbt does in order to retype one, must not hide the load before. */
    private static List<String> unreadNewColumns(Comparison change, Question asked) {
        String terms = Stream.of(Question.Part.values())
                .flatMap(part -> asked.get(part).stream())
                .collect(joining(" "))
                .toLowerCase(Locale.ROOT);
        FieldPairs pairs = FieldPairs.of(change);
        return change.schemaB().columns().stream()
                .filter(column -> pairs.inA(column.fieldId()).isEmpty())
                .map(Types.NestedField::name)
                .filter(name -> !terms.contains(name.toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** The question's two sides, with the state before this run as A. */
    Comparison resolve(AnalysisSpec asked, KpiTerms kpi, AnalysisService service) {
        Comparison sides = service.resolve(asked.from(run.start().id()), kpi).comparison();
        // Before a rollback, the lookups were those of that moment and not those of A's commit.
        return run.start()
                .seen()
                .map(time -> sides.withA(
                        Lookups.join(sides.a().seenAt(time), sides.a().lookups())))
                .orElse(sides);
    }
}
