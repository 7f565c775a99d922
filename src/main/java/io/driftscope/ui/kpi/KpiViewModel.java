package io.driftscope.ui.kpi;

import io.driftscope.analysis.Joins;
import io.driftscope.analysis.kpi.Kpi;
import io.driftscope.analysis.kpi.KpiSettings;
import io.driftscope.analysis.kpi.Periods;
import io.driftscope.question.Join;
import io.driftscope.question.Question;
import io.driftscope.services.Services;
import io.driftscope.settings.Settings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.LatestTask;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.value.ObservableValue;

/** Changes the question as a whole: its lookups, its periods, and the KPI that it is. */
public final class KpiViewModel {
    private final Services services;
    private final TableContext context;
    private final LatestTask<Subject> changing;

    public KpiViewModel(Services services, TableContext context) {
        this.services = services;
        this.context = context;
        this.changing = context.tasks().latestTask();
        context.analysis().subject().subscribe(changing::clear);
    }

    /** The change is worked out and checked off the FX thread, and is applied only if it is valid. */
    private void change(BiFunction<Subject, Settings, Subject> change, Runnable onDone) {
        Subject subject = subject();
        Settings settings = context.settings().now();
        changing.start(
                "Checking the question",
                (progress, soFar) -> {
                    Subject next = change.apply(subject, settings);
                    next.session().check(next.comparison(), next.question());
                    return next;
                },
                next -> {
                    onDone.run();
                    context.analysis().change(old -> next);
                });
    }

    private Comparison joined(Subject subject, Settings settings, List<Join> joins) {
        Comparison plain = subject.comparison().withoutLookups();
        // A branch's head is seen now, so that a lookup's latest commits count.
        Comparison seen = plain.b()
                                .snapshot()
                                .equals(Optional.ofNullable(
                                        plain.b().table().metadata().currentSnapshot()))
                        && plain.b().seen().isEmpty()
                ? plain.withB(plain.b().seenAt(Version.NOW))
                : plain;
        return joins.isEmpty()
                ? plain
                : new Joins(
                                services.tables()::open,
                                settings,
                                subject.question().zone())
                        .apply(seen, joins);
    }

    void putLookup(Optional<Join> replaced, Join join, Runnable onDone) {
        change(
                (subject, settings) -> subject.with(joined(
                        subject,
                        settings,
                        replaced.isEmpty()
                                ? Stream.concat(Joins.of(subject.comparison()).stream(), Stream.of(join))
                                        .toList()
                                : Joins.of(subject.comparison()).stream()
                                        .map(old -> old.alias()
                                                        .equals(replaced.get().alias())
                                                ? join
                                                : old)
                                        .toList())),
                onDone);
    }

    /** The terms that read it go with it. */
    void removeLookup(Join join) {
        Predicate<String> reads = Pattern.compile(
                        "(?i)(?<![\\p{L}\\p{N}_.])\"?" + Pattern.quote(join.alias()) + "\"?\\.")
                .asPredicate();
        change(
                (subject, settings) -> {
                    Question question = subject.question();
                    for (Question.Part part : Question.Part.values()) {
                        question = question.with(
                                part,
                                question.get(part).stream()
                                        .filter(reads.negate())
                                        .toList());
                    }
                    return subject.with(question)
                            .with(joined(
                                    subject,
                                    settings,
                                    Joins.of(subject.comparison()).stream()
                                            .filter(other -> !other.alias().equals(join.alias()))
                                            .toList()));
                },
                () -> {});
        reportFailure();
    }

    void comparePeriods(Supplier<Periods> periods, Optional<String> column, Runnable onDone) {
        change(
                (subject, settings) -> subject.with(periods.get()
                        .apply(subject.question(), Periods.eventTime(subject.comparison(), settings, column))),
                onDone);
    }

    void dropPeriods() {
        context.analysis().ask(Periods.remove(subject().question()));
    }

    void open(Kpi kpi) {
        change(
                (subject, settings) -> {
                    Comparison comparison = joined(subject, settings, kpi.joins());
                    // An event time that came with an earlier question must not override the KPI's.
                    return subject.with(comparison)
                            .with(subject.options()
                                    .withEventTime(subject.options()
                                            .eventTime()
                                            .filter(time -> kpi.eventTime().isEmpty())))
                            .with(kpi.question(
                                    comparison, settings, subject.question().zone(), Optional.empty()));
                },
                () -> {});
        reportFailure();
    }

    /** For a change that has no form in which to show an error. */
    private void reportFailure() {
        changing.failure().addListener(new InvalidationListener() {
            @Override
            public void invalidated(javafx.beans.Observable source) {
                changing.failure().removeListener(this);
                changing.failure().getValue().ifPresent(context.notices()::report);
            }
        });
    }

    void save(String name, String format, Runnable onDone) {
        change(
                (subject, settings) -> {
                    Question shown = subject.question()
                            .with(
                                    Question.Part.METRIC,
                                    List.of(subject.question().metrics().get(subject.metric())));
                    Kpi kpi = Kpi.of(
                            name,
                            subject.comparison(),
                            shown,
                            Optional.of(format.strip()).filter(text -> !text.isEmpty()),
                            subject.with(shown)
                                    .resolvedOptions(settings)
                                    .matching()
                                    .ignored());
                    services.settings().update(current -> KpiSettings.with(current, subject.table(), kpi));
                    return subject.with(kpi.question(
                            subject.comparison(),
                            settings,
                            shown.zone(),
                            Periods.in(shown).map(periods -> periods.current().last())));
                },
                () -> {
                    onDone.run();
                    context.settings().reload();
                });
    }

    void remove(Kpi kpi) {
        OpenTable table = subject().table();
        context.settings().change(settings -> KpiSettings.without(settings, table, kpi.name()));
    }

    /** Why the last change was refused, for the form that asked for it. */
    ObservableValue<String> refusal() {
        changing.clear();
        return changing.failure()
                .map(failure -> failure.map(Throwable::getMessage).orElse(""));
    }

    Subject subject() {
        return context.analysis().current().orElseThrow();
    }

    Services services() {
        return services;
    }

    TableContext context() {
        return context;
    }
}
