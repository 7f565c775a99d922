package io.driftscope.ui.shell;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisOptions;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.analysis.RecentFindings;
import io.driftscope.analysis.kpi.KpiTerms;
import io.driftscope.analysis.kpi.Periods;
import io.driftscope.catalog.TableLocator;
import io.driftscope.catalog.TableSource;
import io.driftscope.catalog.TableWalk;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.demo.DemoLake;
import io.driftscope.demo.Incident;
import io.driftscope.question.Question;
import io.driftscope.services.Services;
import io.driftscope.settings.Settings;
import io.driftscope.settings.TableSettings;
import io.driftscope.store.Destination;
import io.driftscope.store.ResumedVisit;
import io.driftscope.store.UiState;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Lookups;
import io.driftscope.timeline.References;
import io.driftscope.ui.state.FirstLook;
import io.driftscope.ui.state.Subject;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Turns a destination into a subject: what it omits comes from the last visit, or is guessed. Runs off the FX thread. */
final class TableOpener {
    private static final int TABLES_TRIED = 20;

    private final Services services;

    TableOpener(Services services) {
        this.services = services;
    }

    Arrival open(Destination destination, UiState state, Progress progress) {
        Optional<String> warehouse = services.tables().asFolder(destination.table(), progress);
        TableLocator tables = services.catalogs()
                .locator(() -> warehouse.map(state::withWarehouse).orElse(state));
        OpenTable table = warehouse
                .map(folder -> firstTable(tables, folder, progress))
                .orElseGet(() -> tables.open(destination.table(), progress));
        if (warehouse.isEmpty()) {
            new References(table, state.zone()).requireSnapshots();
        }
        Question typed = destination.spec().question();
        AnalysisSpec spec = destination.spec().asking(destination.hasZone() ? typed : typed.in(state.zone()));
        return arrive(table, session -> {
            AnalysisService service = services.analysis().having(destination.table(), table);
            boolean namesSide = spec.a().reference().or(spec.b()::reference).isPresent();
            Analysis given =
                    namesSide ? unpinned(service.resolve(spec)) : service.resolve(spec, KpiTerms.NONE, latest(session));
            Subject subject =
                    new Subject(session, destination.hasTerms() ? given : completed(given, session, state, progress));
            boolean hasOwnTerms = state.lastVisitTo(table.reference()).isPresent()
                    || !TableSettings.terms(given.settings(), table, Question.Part.METRIC)
                            .isEmpty();
            return new Arrival(
                    subject,
                    warehouse,
                    session.now(),
                    Optional.empty(),
                    Optional.of(new FirstLook(subject, hasOwnTerms))
                            .filter(look -> !namesSide
                                    && !destination.hasTerms()
                                    && RecentFindings.canSearchUnasked(session, given.comparison())));
        });
    }

    /** With the terms of the last visit, and its options unless others were given. Without a visit, the terms are guessed. */
    private static Analysis completed(Analysis given, TableSession session, UiState state, Progress progress) {
        ZoneId zone = given.question().zone();
        return state.lastVisitTo(session.table().reference())
                .map(visit -> visit.asked(zone))
                .map(last -> given.with(last.question())
                        .with(
                                given.given().equals(AnalysisOptions.NONE)
                                                && last.a().validity().isEmpty()
                                        ? last.options()
                                        : given.given()))
                .orElseGet(() -> given.with(guess(session, given.comparison(), zone, given.settings(), progress)));
    }

    /** Returns to a visit, or fails. Snapshots that have expired since are replaced, and the arrival says so. */
    Arrival resume(UiState.Visit visit, ZoneId zone, Progress progress) {
        OpenTable table = services.tables().open(visit.table(), progress);
        ResumedVisit resumed = ResumedVisit.of(visit.asked(zone), sourcesWith(table));
        return arrive(
                table,
                session -> new Arrival(
                        new Subject(session, resumed.analysis()),
                        Optional.empty(),
                        session.now(),
                        resumed.notice(),
                        Optional.empty()));
    }

    Arrival openDemo(UiState state, Progress progress) {
        Path folder = services.folders().demo();
        Incident incident = DemoLake.existsIn(folder)
                ? DemoLake.incidentIn(folder)
                : services.demo().write(folder, progress);

        Optional<String> warehouse = services.tables().asFolder(folder.toString(), progress);
        OpenTable table = services.catalogs()
                .locator(() -> warehouse.map(state::withWarehouse).orElse(state))
                .open(incident.table().toString());
        References references = new References(table, state.zone());
        Comparison comparison = new Comparison(references.asOf(incident.before()), references.asOf(incident.after()));
        AnalysisService service = services.analysis();
        Question question = Periods.week(incident.weekEnd())
                .apply(
                        new Question(
                                List.of(incident.metric()), List.of(incident.dimension()), List.of(), state.zone()),
                        Periods.eventTime(comparison, service.settings(), Optional.empty()));
        return arrive(
                table, session -> new Arrival(new Subject(session, service.analysis(comparison, question)), warehouse));
    }

    private Arrival arrive(OpenTable table, Function<TableSession, Arrival> arrival) {
        TableSession session = services.sessions().open(table);
        try {
            return arrival.apply(session);
        } catch (RuntimeException failure) {
            session.close();
            throw failure;
        }
    }

    /** The first that can be shown, so that one broken table does not stop a whole warehouse from opening. */
    private static OpenTable firstTable(TableLocator tables, String folder, Progress progress) {
        TableSource source = tables.asNamespace(folder, progress).orElseThrow().source();
        List<List<String>> found =
                TableWalk.below(source, List.of(), TABLES_TRIED, progress).tables();
        for (List<String> names : found.subList(0, Math.min(TABLES_TRIED, found.size()))) {
            try {
                Optional<OpenTable> table = source.open(names, progress)
                        .filter(open -> !open.metadata().snapshots().isEmpty());
                if (table.isPresent()) {
                    return tables.open(table.get().location(), progress);
                }
            } catch (UserException unreadable) {
                // If no table opens, the first one's failure is shown.
            }
        }
        return tables.open(
                found.stream()
                        .findFirst()
                        .flatMap(names -> source.open(names, progress))
                        .map(OpenTable::location)
                        .orElse(folder),
                progress);
    }

    private static Comparison latest(TableSession session) {
        Version empty = session.table().empty();
        return session.timeline().isEmpty()
                ? new Comparison(empty, empty)
                : session.timeline().latestChange();
    }

    /** What the team has saved comes before a guess. */
    private static Question guess(
            TableSession session, Comparison comparison, ZoneId zone, Settings settings, Progress progress) {
        List<String> dimension = TableSettings.terms(settings, session.table(), Question.Part.DIMENSION);
        try {
            dimension = !dimension.isEmpty()
                    ? dimension.subList(0, 1)
                    : session.plausibleDimensions(comparison, zone, progress).stream()
                            .limit(1)
                            .toList();
        } catch (UserException unreadable) {
            // The answer fails in the same way and shows the error, beside a list of snapshots that may still work.
            dimension = List.of();
        }
        return new Question(
                List.of(TableSettings.terms(settings, session.table(), Question.Part.METRIC).stream()
                        .findFirst()
                        .orElseGet(new ColumnRoles(comparison.schemaB())::likeliestMetric)),
                dimension,
                List.of(),
                zone);
    }

    Arrival reopen(AnalysisSpec stored, UnaryOperator<Subject> adjust, Progress progress) {
        return arrive(
                services.tables().open(stored.a().table(), progress),
                session -> new Arrival(adjust.apply(subject(stored, session)), Optional.empty()));
    }

    /** A stored question of the session's table, asked now. */
    Subject subject(AnalysisSpec stored, TableSession session) {
        return new Subject(session, unpinned(sourcesWith(session.table()).resolve(stored)), 0);
    }

    private static Analysis unpinned(Analysis analysis) {
        return analysis.with(Lookups.unpinned(analysis.comparison()));
    }

    private AnalysisService sourcesWith(OpenTable open) {
        return services.analysis().having(open.reference(), open);
    }
}
