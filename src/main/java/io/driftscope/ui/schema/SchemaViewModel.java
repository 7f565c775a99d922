package io.driftscope.ui.schema;

import io.driftscope.analysis.RowBrowser;
import io.driftscope.report.GridFormat;
import io.driftscope.report.RowGrids;
import io.driftscope.rows.FileDiff;
import io.driftscope.rows.Profile;
import io.driftscope.rows.SchemaDiff;
import io.driftscope.scan.schema.ColumnMatch;
import io.driftscope.table.Comparison;
import io.driftscope.ui.files.FilesViewModel;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.DependentTask;
import io.driftscope.ui.task.LatestTask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** The two schemas, the layout of the files, and on request the profile of the columns. */
public final class SchemaViewModel {
    private final TableContext context;
    private final CurrentAnalysis analysis;
    private final LatestTask<FileDiff> files;
    private final LatestTask<Profile> profile;
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final BooleanProperty profiling = new SimpleBooleanProperty();

    public SchemaViewModel(TableContext context) {
        this.context = context;
        this.analysis = context.analysis();
        this.files = FilesViewModel.listing(context, shown);
        this.profile = new DependentTask<RowBrowser, Profile>(
                        context.tasks(),
                        "Profiling",
                        () -> analysis.current().map(Subject::browser),
                        RowBrowser::profile)
                .onlyWhile(shown.and(profiling))
                .after(analysis.answer())
                .watch(analysis.subject());
        analysis.subject().map(subject -> subject.map(Subject::session)).subscribe(() -> profiling.set(false));
    }

    ObservableValue<Optional<SchemaDiff>> schema() {
        return analysis.subject()
                .map(subject -> subject.map(Subject::comparison))
                .map(comparison -> comparison.map(SchemaDiff::of));
    }

    public ObservableValue<String> badge() {
        return schema().map(schema -> schema.map(diff -> diff.changes().size())
                .filter(count -> count > 0)
                .map(String::valueOf)
                .orElse(""));
    }

    /** Across tables, the columns of A that one of B's could still be mapped to. */
    List<String> unmatchedInA() {
        Comparison comparison = analysis.current().orElseThrow().comparison();
        return !comparison.isAcrossTables()
                ? List.of()
                : ColumnMatch.of(comparison).stream()
                        .filter(pair -> pair.b().isEmpty())
                        .map(ColumnMatch.Pair::name)
                        .toList();
    }

    boolean isMapped(String inB) {
        return analysis.current().orElseThrow().comparison().mapping().containsKey(inB);
    }

    void map(String inB, Optional<String> inA) {
        Comparison now = analysis.current().orElseThrow().comparison();
        Map<String, String> mapping = new HashMap<>(now.mapping());
        inA.ifPresentOrElse(name -> mapping.put(inB, name), () -> mapping.remove(inB));
        analysis.compare(new Comparison(now.a(), now.b(), Map.copyOf(mapping)));
    }

    void copy(GridFormat format) {
        (profiling.get()
                        ? profile.result().map(RowGrids::profile)
                        : schema().getValue().map(diff -> RowGrids.schema(diff.lines())))
                .ifPresent(grid -> context.copier().copy(progress -> grid, format));
    }

    public BooleanProperty shown() {
        return shown;
    }

    BooleanProperty profiling() {
        return profiling;
    }

    LatestTask<FileDiff> files() {
        return files;
    }

    LatestTask<Profile> profile() {
        return profile;
    }
}
