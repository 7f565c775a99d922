package io.driftscope.ui.files;

import io.driftscope.question.Question;
import io.driftscope.report.Figures;
import io.driftscope.report.GridFormat;
import io.driftscope.report.RowGrids;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.ChangedRows;
import io.driftscope.rows.FileDiff;
import io.driftscope.rows.RowQuestion;
import io.driftscope.rows.Tolerance;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.state.RowFocus;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.task.DependentTask;
import io.driftscope.ui.task.LatestTask;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;

/** The files that differ, and on request whether their rows do. */
public final class FilesViewModel {
    private final Context context;
    private final DependentTask<FileDiff> files;
    private final LatestTask<ChangeSummary> check;

    public FilesViewModel(Context context) {
        this.context = context;
        this.check = context.tasks().latestTask();
        this.files = listing(context);
        files.latestTask().value().subscribe(check::clear);
    }

    /** The files that differ, listed anew for each comparison while they are wanted. */
    public static DependentTask<FileDiff> listing(Context context) {
        return new DependentTask<>(
                        context.analysis(),
                        context.tasks().<FileDiff>latestTask(),
                        "Listing files",
                        Subject::comparison,
                        (subject, progress, soFar) -> subject.session()
                                .withRows(
                                        subject.question().zone(),
                                        progress,
                                        access -> FileDiff.of(access, subject.comparison())))
                .despiteFailure();
    }

    /** Over all rows, whatever the question's filter. */
    void checkRows() {
        Subject subject = context.analysis().current().orElseThrow();
        RowQuestion all = RowQuestion.of(
                subject.comparison(),
                subject.resolvedRowOptions(context.settings().now()).matching(),
                Question.countingRows(subject.question().zone()),
                Tolerance.NONE);
        check.start("Comparing rows", (progress, soFar) -> new ChangedRows(subject.session(), all).summarise(progress));
    }

    void showRows() {
        context.analysis().change(subject -> subject.with(subject.question().with(Question.Part.FILTER, List.of())));
        context.analysis().rowFocus().set(Optional.of(new RowFocus("All changed rows", List.of(), Optional.empty())));
    }

    void copy(GridFormat format) {
        files.latestTask()
                .result()
                .ifPresent(diff -> context.copier().copy(progress -> RowGrids.partitions(diff), format));
    }

    public ObservableValue<String> badge() {
        return files.latestTask()
                .value()
                .map(diff -> diff.map(found -> Figures.count(
                                (long) found.added().size() + found.removed().size()))
                        .orElse(""));
    }

    public BooleanProperty shown() {
        return files.wanted();
    }

    LatestTask<FileDiff> files() {
        return files.latestTask();
    }

    LatestTask<ChangeSummary> check() {
        return check;
    }
}
