package io.driftscope.check;

import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.question.Question;
import io.driftscope.scan.schema.SchemaChange;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Refuses a result that measured nothing, which makes its check broken. */
record RequiredEvidence(TableSession session, MetricDiff diff, Progress progress) {
    /** What a check needs before it can either pass or fail. */
    void toJudge() {
        requireColumns(diff, "at snapshot " + diff.comparison().b().id());
        Version b = diff.comparison().b();
        if (b.seen().equals(Optional.of(Version.NOW)) && !b.table().isKnownThroughEngine()) {
            // Dropping a column writes no snapshot. The empty table has today's columns.
            Version today = b.table().empty().joining(b.lookups());
            requireColumns(session.diff(new Comparison(today, today), diff.question(), progress), "any more");
        }
        for (int metric = 0; metric < diff.measures().size(); metric++) {
            requireNumbers(metric);
        }
    }

    /** What it needs besides in order to pass. A table that lost its rows has failed, if that breaks the limit. */
    void toPass() {
        if (!hasRows()) {
            Version b = diff.comparison().b();
            throw new UserException(
                    diff.question().filters().isEmpty()
                            ? b.table().name() + " has no rows at snapshot " + b.id() + ", so nothing was measured."
                            : "No row of snapshot " + b.id() + " matches the filter, so nothing was measured.",
                    diff.question().filters().isEmpty()
                            ? ""
                            : "Check the values in: "
                                    + String.join(" AND ", diff.question().filters()));
        }
        for (int metric = 0; metric < diff.measures().size(); metric++) {
            if (diff.total().change(metric).after() == null) {
                throw new UserException(
                        diff.measures().get(metric).label() + " is NULL at snapshot "
                                + diff.comparison().b().id() + ", so nothing was measured.",
                        "Look for a column that is NULL in every row, or a division by zero.");
            }
        }
    }

    private boolean hasRows() {
        for (int metric = 0; metric < diff.measures().size(); metric++) {
            if (diff.measures().get(metric).additive()
                    && Change.number(diff.total().change(metric).after())
                            .filter(value -> value.signum() != 0)
                            .isPresent()) {
                return true;
            }
        }
        Version b = diff.comparison().b();
        Question count = new Question(
                List.of(Question.ROW_COUNT),
                List.of(),
                diff.question().filters(),
                diff.question().zone());
        return !"0"
                .equals(session.diff(new Comparison(b, b), count, progress)
                        .total()
                        .change(0)
                        .after());
    }

    private static void requireColumns(MetricDiff result, String when) {
        result.facts().schemaChanges().stream()
                .filter(change -> change.inB().isEmpty())
                .map(SchemaChange::typedName)
                .findFirst()
                .ifPresent(column -> {
                    throw new UserException(
                            "The table has no column " + column + " " + when + ", so the check cannot measure it.",
                            "Restore the column, or update the check.");
                });
    }

    private void requireNumbers(int metric) {
        Measure measure = diff.measures().get(metric);
        if (!measure.isNumber()) {
            throw new UserException(
                    measure.label() + " is not a number, so it cannot be compared with a limit.",
                    "Use a sum, a count or another numeric aggregate.");
        }
        Stream.concat(Stream.of(diff.total()), diff.groups().stream())
                .map((Group group) -> group.change(metric))
                .flatMap(change -> Stream.concat(Stream.ofNullable(change.after()), Stream.ofNullable(change.before())))
                .filter(value -> Change.number(value).isEmpty())
                .findFirst()
                .ifPresent(value -> {
                    throw new UserException(
                            measure.label() + " is " + (value.contains("inf") ? "infinite" : "NaN")
                                    + ", so it cannot be compared with a limit.",
                            "Look for a division by zero, or leave such values out with a filter like isfinite(column).");
                });
    }
}
