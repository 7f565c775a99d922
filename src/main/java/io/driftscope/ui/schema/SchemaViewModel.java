package io.driftscope.ui.schema;

import io.driftscope.catalog.Comparison;
import io.driftscope.evidence.GridFormat;
import io.driftscope.evidence.RowGrids;
import io.driftscope.rows.FileDiff;
import io.driftscope.rows.Profile;
import io.driftscope.rows.SchemaDiff;
import io.driftscope.scan.ColumnMatch;
import io.driftscope.task.Progress;
import io.driftscope.ui.files.FilesViewModel;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.inquiry.Sequel;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Lane;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** The two schemas, the layout of the files, and on request the profile of the columns. */
public final class SchemaViewModel {
    private final Context context;
    private final Inquiry inquiry;
    private final Sequel<FileDiff> files;
    private final Sequel<Profile> profile;
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final BooleanProperty profiling = new SimpleBooleanProperty();

    public SchemaViewModel(Context context) {
        this.context = context;
        this.inquiry = context.inquiry();
        this.files = FilesViewModel.listing(context);
        this.profile = new Sequel<>(
                        inquiry,
                        context.tasks().<Profile>lane(),
                        "Profiling",
                        subject ->
                                List.of(subject.comparison(), subject.question().zone()),
                        SchemaViewModel::profile)
                .despiteFailure();
        files.wanted().bind(shown);
        profile.wanted().bind(shown.and(profiling));
        inquiry.subject().map(subject -> subject.map(Subject::session)).subscribe(() -> profiling.set(false));
    }

    private static Profile profile(Subject subject, Progress progress, Consumer<Profile> soFar) {
        Profile profile = new Profile(0, 0, List.of());
        while (!profile.covers(subject.comparison())) {
            Profile earlier = profile;
            profile = subject.session()
                    .withRows(
                            subject.question().zone(),
                            progress,
                            access -> earlier.extended(access, subject.comparison()));
            soFar.accept(profile);
        }
        return profile;
    }

    ObservableValue<Optional<SchemaDiff>> schema() {
        return inquiry.subject()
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
        Comparison comparison = inquiry.current().orElseThrow().comparison();
        return !comparison.isAcrossTables()
                ? List.of()
                : ColumnMatch.of(comparison).stream()
                        .filter(pair -> pair.b().isEmpty())
                        .map(ColumnMatch.Pair::name)
                        .toList();
    }

    boolean isMapped(String inB) {
        return inquiry.current().orElseThrow().comparison().mapping().containsKey(inB);
    }

    void map(String inB, Optional<String> inA) {
        Comparison now = inquiry.current().orElseThrow().comparison();
        Map<String, String> mapping = new HashMap<>(now.mapping());
        inA.ifPresentOrElse(name -> mapping.put(inB, name), () -> mapping.remove(inB));
        inquiry.compare(new Comparison(now.a(), now.b(), Map.copyOf(mapping)));
    }

    void copy(GridFormat format) {
        (profiling.get()
                        ? profile.lane().result().map(RowGrids::profile)
                        : schema().getValue().map(diff -> RowGrids.schema(diff.lines())))
                .ifPresent(grid -> context.copier().copy(progress -> grid, format));
    }

    public BooleanProperty shown() {
        return shown;
    }

    BooleanProperty profiling() {
        return profiling;
    }

    Lane<FileDiff> files() {
        return files.lane();
    }

    Lane<Profile> profile() {
        return profile.lane();
    }
}
