package io.driftscope.ui.verify;

import io.driftscope.catalog.OpenTable;
import io.driftscope.diff.EngineQuestion;
import io.driftscope.diff.EngineRows;
import io.driftscope.diff.MetricDiff;
import io.driftscope.diff.Remote;
import io.driftscope.diff.RemoteTable;
import io.driftscope.engine.Engine;
import io.driftscope.engine.EngineProfile;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.engine.sql.Query;
import io.driftscope.engine.sql.TableName;
import io.driftscope.engine.sql.Target;
import io.driftscope.question.Question;
import io.driftscope.task.Progress;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Lane;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Assessor;
import io.driftscope.verify.Check;
import io.driftscope.verify.Policy;
import io.driftscope.verify.ResultText;
import io.driftscope.verify.Verification;
import io.driftscope.workspace.EngineSettings;
import io.driftscope.workspace.RowCounts;
import io.driftscope.workspace.SavedMatching;
import io.driftscope.workspace.Settings;
import io.driftscope.workspace.TableSettings;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The question as an engine's SQL, and the comparison with that engine's answer. */
public final class VerifyViewModel {
    public static final String ON_ENGINE = "Answer every question on the engine";

    /** What is compared. */
    enum Scope {
        METRICS,
        ROW_COUNTS
    }

    /** The engine and what it is to be asked, as they stood at one moment. */
    private record Request(
            Subject subject, Settings settings, EngineProfile engine, Scope scope, Map<String, String> translations) {
        Target target() {
            return EngineSettings.target(settings, engine).translating(translations);
        }

        Query query(Progress progress) {
            return scope == Scope.METRICS
                    ? EngineQuestion.diff(
                            subject.session(), subject.comparison(), subject.question(), target(), progress)
                    : new EngineRows(
                                    subject.session(),
                                    subject.comparison(),
                                    SavedMatching.of(settings, subject.comparison()),
                                    Optional.empty())
                            .counts(filters(), target(), progress);
        }

        Check check(Progress progress) {
            Policy policy = EngineSettings.policy(settings, subject.table());
            if (scope == Scope.ROW_COUNTS) {
                RowCounts counts = RowCounts.of(
                        subject.session(),
                        subject.comparison(),
                        SavedMatching.of(settings, subject.comparison()),
                        filters(),
                        progress);
                return Check.ofCounts(
                        subject.comparison(),
                        filters(),
                        counts.counts(),
                        counts.assessment().under(policy),
                        query(progress),
                        target());
            }
            MetricDiff diff = subject.session().diff(subject.comparison(), subject.question(), progress);
            return Check.of(
                    diff,
                    Assessor.against(engine, subject.session(), diff, policy, progress),
                    query(progress),
                    target());
        }

        private Question filters() {
            return new Question(
                    List.of(),
                    List.of(),
                    subject.question().filters(),
                    subject.question().zone());
        }
    }

    private final Backend backend;
    private final Context context;
    private final Assessments assessments;
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final ObjectProperty<Scope> scope = new SimpleObjectProperty<>(Scope.METRICS);
    private final ObjectProperty<Optional<String>> chosen = new SimpleObjectProperty<>(Optional.empty());
    private final Map<Dialect, Map<String, String>> translations = new EnumMap<>(Dialect.class);
    private final Lane<Query> sql;
    private final Lane<Verification> checking;
    private Optional<Request> request = Optional.empty();

    public VerifyViewModel(Backend backend, Context context, Assessments assessments) {
        this.backend = backend;
        this.context = context;
        this.assessments = assessments;
        this.sql = context.tasks().lane();
        this.checking = context.tasks().lane();
        inputs().forEach(source -> source.subscribe(this::follow));
        context.actions()
                .add(
                        ON_ENGINE,
                        "",
                        () -> request.isPresent() && answering().isEmpty() && engine().canConnect(),
                        () -> answerOnEngine(true));
    }

    Stream<ObservableValue<?>> inputs() {
        return Stream.of(context.inquiry().subject(), context.settings().value(), chosen, scope, shown);
    }

    private void follow() {
        Optional<Request> next = context.inquiry()
                .current()
                .map(subject -> new Request(
                        subject,
                        context.settings().now(),
                        engine(),
                        scope.get(),
                        Map.copyOf(translations.getOrDefault(engine().dialect(), Map.of()))));
        if (!next.equals(request)) {
            request = next;
            sql.clear();
            checking.clear();
        }
        if (shown.get() && sql.is(Lane.Phase.IDLE)) {
            request.ifPresent(asked -> sql.start("Writing the SQL", (progress, soFar) -> asked.query(progress)));
        }
    }

    /** The team's engines, and then the dialects for which it has none of that name. */
    List<EngineProfile> engines() {
        Map<String, EngineProfile> all =
                new LinkedHashMap<>(EngineSettings.engines(context.settings().now()));
        Stream.of(Dialect.values()).forEach(dialect -> all.putIfAbsent(dialect.id(), EngineProfile.of(dialect)));
        return List.copyOf(all.values());
    }

    EngineProfile engine() {
        return chosen.get()
                .flatMap(name -> engines().stream()
                        .filter(engine -> engine.name().equals(name))
                        .findFirst())
                .or(() -> policy().canonical())
                .orElse(engines().get(0));
    }

    void choose(EngineProfile engine) {
        chosen.set(Optional.of(engine.name()));
    }

    Policy policy() {
        return context.inquiry()
                .current()
                .map(subject -> EngineSettings.policy(context.settings().now(), subject.table()))
                .orElse(Policy.NONE);
    }

    /** For the table's catalog if the settings have it, and otherwise for every table whose catalog names none. */
    void makeCanonical() {
        String name = engine().name();
        changeSettings((settings, table) -> EngineSettings.withCanonical(settings, table.catalog(), Optional.of(name)));
    }

    void markGoverned(boolean governed) {
        changeSettings((settings, table) -> settings.table(table).with(TableSettings.GOVERNED, governed));
    }

    String tableName() {
        return request.map(asked -> asked.target()
                        .nameOf(asked.subject().comparison().b().table())
                        .toString())
                .orElse("");
    }

    void nameTable(String typed) {
        String engine = engine().name();
        if (!typed.isBlank() && !typed.strip().equals(tableName())) {
            context.inquiry()
                    .current()
                    .ifPresent(subject -> context.settings()
                            .change(settings -> EngineSettings.withName(
                                    settings, subject.comparison().b().table(), engine, TableName.parse(typed))));
        }
    }

    private void changeSettings(BiFunction<Settings, OpenTable, Settings> change) {
        context.inquiry()
                .current()
                .ifPresent(subject -> context.settings().change(settings -> change.apply(settings, subject.table())));
    }

    void translate(String term, String expression) {
        translations
                .computeIfAbsent(engine().dialect(), dialect -> new HashMap<>())
                .put(term, expression);
        follow();
    }

    boolean hasTranslations() {
        return translations.containsKey(engine().dialect());
    }

    void forgetTranslations() {
        translations.remove(engine().dialect());
        follow();
    }

    void run() {
        compare("Running on " + engine().label(), (asked, progress) -> {
            try (Engine engine = new Engine(asked.engine(), backend.secrets())) {
                return asked.check(progress).run(engine, backend.clock(), progress);
            }
        });
    }

    void paste() {
        String text = context.desktop().pasted();
        take(() -> text);
    }

    void chooseFile() {
        context.desktop().chooseFile("The engine's result").ifPresent(file -> take(() -> ResultText.read(file)));
    }

    /** The text is fetched off the FX thread. */
    void take(Supplier<String> text) {
        compare(
                "Comparing",
                (asked, progress) ->
                        asked.check(progress).paste(text.get(), asked.engine(), Optional.empty(), backend.clock()));
    }

    private void compare(String stage, BiFunction<Request, Progress, Verification> work) {
        request.ifPresent(asked -> checking.start(stage, (progress, soFar) -> work.apply(asked, progress), done -> {
            if (asked.scope() == Scope.METRICS) {
                assessments.record(asked.subject(), done);
            }
        }));
    }

    /** The one just made, or else the one that this question got earlier. */
    Optional<Verification> verification() {
        return checking.result()
                .or(() -> context.inquiry()
                        .assessment()
                        .get()
                        .flatMap(Assessment::verification)
                        .filter(done -> scope.get() == Scope.METRICS));
    }

    /** The engine that answers in place of this machine, if any. */
    Optional<String> answering() {
        return context.inquiry()
                .current()
                .flatMap(subject -> subject.session().remote())
                .map(Remote::name);
    }

    boolean isKnownThroughEngine() {
        return context.inquiry()
                .current()
                .filter(subject -> subject.table().isKnownThroughEngine())
                .isPresent();
    }

    void answerOnEngine(boolean onEngine) {
        request.ifPresent(asked -> context.inquiry()
                .change(subject -> subject.in(subject.session()
                        .on(
                                onEngine
                                        ? Optional.of(new RemoteTable(
                                                new Engine(asked.engine(), backend.secrets()), asked.target()))
                                        : EngineSettings.remoteOf(
                                                asked.settings(), backend.secrets(), subject.table())))));
    }

    void copySql() {
        sql.result().ifPresent(query -> context.copier().copy("the SQL", query.sql()));
    }

    public BooleanProperty shown() {
        return shown;
    }

    ObjectProperty<Scope> scope() {
        return scope;
    }

    Lane<Query> sql() {
        return sql;
    }

    Lane<Verification> checking() {
        return checking;
    }

    Context context() {
        return context;
    }
}
