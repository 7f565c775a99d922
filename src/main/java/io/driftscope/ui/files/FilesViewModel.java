package io.driftscope.ui.files;

import io.driftscope.analysis.RowBrowser;
import io.driftscope.question.Question;
import io.driftscope.report.Figures;
import io.driftscope.report.GridFormat;
import io.driftscope.report.RowGrids;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.ChangedRows;
import io.driftscope.rows.FileDiff;
import io.driftscope.rows.RowQuestion;
import io.driftscope.rows.Tolerance;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.RowFocus;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.DependentTask;
import io.driftscope.ui.task.LatestTask;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** The files that differ, and on request whether their rows do. */
public final class FilesViewModel {
    private final TableContext context;
    private final LatestTask<FileDiff> files;
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final LatestTask<ChangeSummary> check;

    public FilesViewModel(TableContext context) {
        this.context = context;
        this.check = context.tasks().latestTask();
        this.files = listing(context, shown);
        files.value().subscribe(check::clear);
    }

    /** The files that differ, listed anew for each comparison while they are wanted. */
    public static LatestTask<FileDiff> listing(TableContext context, ObservableValue<Boolean> wanted) {
        CurrentAnalysis analysis = context.analysis();
        return new DependentTask<RowBrowser, FileDiff>(
                        context.tasks(),
                        "Listing files",
                        () -> analysis.current().map(Subject::browser),
                        (browser, progress, soFar) -> browser.files(progress))
                .onlyWhile(wanted)
                .after(analysis.answer())
                .watch(analysis.subject());
    }

    /** Over all rows, whatever the question's filter. */
    void checkRows() {
        Subject subject = context.analysis().current().orElseThrow();
        RowQuestion all = RowQuestion.of(
                subject.comparison(),
                subject.resolvedOptions(context.settings().now()).matching(),
                Question.countingRows(subject.question().zone()),
                Tolerance.NONE);
        check.start("Comparing rows", (progress, soFar) -> new ChangedRows(subject.session(), all).summarise(progress));
    }

    void showRows() {
        context.analysis().change(subject -> subject.with(subject.question().with(Question.Part.FILTER, List.of())));
        context.analysis().rowFocus().set(Optional.of(new RowFocus("All changed rows", List.of(), Optional.empty())));
    }

    void copy(GridFormat format) {
        files.result().ifPresent(diff -> context.copier().copy(progress -> RowGrids.partitions(diff), format));
    }

    public ObservableValue<String> badge() {
        return files.value()
                .map(diff -> diff.map(found -> Figures.count(
                                (long) found.added().size() + found.removed().size()))
                        .orElse(""));
    }

    public BooleanProperty shown() {
        return shown;
    }

    LatestTask<FileDiff> files() {
        return files;
    }

    LatestTask<ChangeSummary> check() {
        return check;
    }
}
