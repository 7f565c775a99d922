package io.driftscope.ui.files;

import io.driftscope.evidence.Figures;
import io.driftscope.evidence.GridFormat;
import io.driftscope.evidence.RowGrids;
import io.driftscope.question.Question;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.ChangedRows;
import io.driftscope.rows.FileDiff;
import io.driftscope.rows.RowQuestion;
import io.driftscope.rows.Tolerance;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.RowFocus;
import io.driftscope.ui.inquiry.Sequel;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Lane;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;

/** The files that differ, and on request whether their rows do. */
public final class FilesViewModel {
    private final Context context;
    private final Sequel<FileDiff> files;
    private final Lane<ChangeSummary> check;

    public FilesViewModel(Context context) {
        this.context = context;
        this.check = context.tasks().lane();
        this.files = listing(context);
        files.lane().value().subscribe(check::clear);
    }

    /** The files that differ, listed anew for each comparison while they are wanted. */
    public static Sequel<FileDiff> listing(Context context) {
        return new Sequel<>(
                        context.inquiry(),
                        context.tasks().<FileDiff>lane(),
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
        Subject subject = context.inquiry().current().orElseThrow();
        RowQuestion all = RowQuestion.of(
                subject.comparison(),
                subject.resolvedRowOptions(context.settings().now()).matching(),
                Question.countingRows(subject.question().zone()),
                Tolerance.NONE);
        check.start("Comparing rows", (progress, soFar) -> new ChangedRows(subject.session(), all).summarise(progress));
    }

    void showRows() {
        context.inquiry().change(subject -> subject.with(subject.question().with(Question.Part.FILTER, List.of())));
        context.inquiry().rowFocus().set(Optional.of(new RowFocus("All changed rows", List.of(), Optional.empty())));
    }

    void copy(GridFormat format) {
        files.lane().result().ifPresent(diff -> context.copier().copy(progress -> RowGrids.partitions(diff), format));
    }

    public ObservableValue<String> badge() {
        return files.lane()
                .value()
                .map(diff -> diff.map(found -> Figures.count(
                                (long) found.added().size() + found.removed().size()))
                        .orElse(""));
    }

    public BooleanProperty shown() {
        return files.wanted();
    }

    Lane<FileDiff> files() {
        return files.lane();
    }

    Lane<ChangeSummary> check() {
        return check;
    }
}
