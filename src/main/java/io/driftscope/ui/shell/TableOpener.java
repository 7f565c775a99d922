package io.driftscope.ui.shell;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.catalog.TableLocator;
import io.driftscope.catalog.TableSource;
import io.driftscope.catalog.TableWalk;
import io.driftscope.catalog.Version;
import io.driftscope.demo.DemoLake;
import io.driftscope.demo.Incident;
import io.driftscope.diff.ColumnRoles;
import io.driftscope.diff.TableSession;
import io.driftscope.evidence.Sources;
import io.driftscope.question.Question;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Lookups;
import io.driftscope.timeline.References;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.workspace.Destination;
import io.driftscope.workspace.Periods;
import io.driftscope.workspace.Settings;
import io.driftscope.workspace.State;
import io.driftscope.workspace.StoredQuestion;
import io.driftscope.workspace.TableSettings;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Turns a destination into a subject: what it leaves open is remembered, or else guessed. Runs off the FX thread. */
final class TableOpener {
    private static final int TABLES_TRIED = 20;

    private final Backend backend;

    TableOpener(Backend backend) {
        this.backend = backend;
    }

    Arrival open(Destination destination, State state, Progress progress) {
        if (destination.whole().isPresent()) {
            return reopen(destination.whole().get(), 0, progress);
        }
        Optional<String> warehouse = backend.tables().asFolder(destination.table(), progress);
        TableLocator tables = backend.catalogs()
                .locator(() -> warehouse.map(state::withWarehouse).orElse(state));
        OpenTable table = warehouse
                .map(folder -> firstTable(tables, folder, progress))
                .orElseGet(() -> tables.open(destination.table(), progress));
        ZoneId zone = destination.zone().orElse(state.zone());
        References references = new References(table, zone);
        if (warehouse.isEmpty()) {
            references.requireSnapshots();
        }
        return arrive(table, warehouse, session -> {
            Comparison comparison =
                    destination.from().isPresent() || destination.to().isPresent()
                            ? references.compare(destination.from(), destination.to())
                            : latest(session);
            Question question = destination
                    .question()
                    .or(() -> state.lastVisitTo(table.reference()).map(visit -> visit.question(zone)))
                    .orElseGet(() -> guess(session, comparison, zone, progress));
            return new Subject(session, comparison, question.in(zone), 0);
        });
    }

    /** Returns to a visit. Where its snapshots have expired since, the last commit stands in. */
    Arrival resume(State.Visit visit, ZoneId zone, Progress progress) {
        OpenTable table = backend.tables().open(visit.table(), progress);
        References references = new References(table, zone);
        references.requireSnapshots();
        return arrive(table, Optional.empty(), session -> {
            Comparison comparison;
            try {
                comparison = Optional.ofNullable(visit.whole())
                        .map(stored -> resolve(stored, table))
                        .orElseGet(() -> references.compare(Optional.of(visit.from()), Optional.of(visit.to())));
            } catch (UserException expired) {
                comparison = latest(session);
            }
            return new Subject(session, comparison, visit.question(zone), 0);
        });
    }

    Arrival openDemo(State state, Progress progress) {
        Path folder = backend.folders().demo();
        Incident incident = DemoLake.existsIn(folder)
                ? DemoLake.incidentIn(folder)
                : backend.demo().write(folder, progress);

        Optional<String> warehouse = backend.tables().asFolder(folder.toString(), progress);
        OpenTable table = backend.catalogs()
                .locator(() -> warehouse.map(state::withWarehouse).orElse(state))
                .open(incident.table().toString());
        References references = new References(table, state.zone());
        Comparison comparison = new Comparison(references.asOf(incident.before()), references.asOf(incident.after()));
        Question question = Periods.week(incident.weekEnd())
                .apply(
                        new Question(
                                List.of(incident.metric()), List.of(incident.dimension()), List.of(), state.zone()),
                        Periods.eventTime(comparison, backend.settings().load(), Optional.empty()));
        return arrive(table, warehouse, session -> new Subject(session, comparison, question, 0));
    }

    private Arrival arrive(OpenTable table, Optional<String> warehouse, Function<TableSession, Subject> firstSubject) {
        TableSession session = backend.sessions().open(table);
        try {
            return new Arrival(
                    firstSubject.apply(session), warehouse, backend.clock().instant());
        } catch (RuntimeException failure) {
            session.close();
            throw failure;
        }
    }

    /** The first that can be shown, so that one broken table does not keep a whole warehouse shut. */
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
    private Question guess(TableSession session, Comparison comparison, ZoneId zone, Progress progress) {
        Settings settings = backend.settings().load();
        List<String> dimension = TableSettings.terms(settings, session.table(), Question.Part.DIMENSION);
        try {
            dimension = !dimension.isEmpty()
                    ? dimension.subList(0, 1)
                    : session.plausibleDimensions(comparison, zone, progress).stream()
                            .limit(1)
                            .toList();
        } catch (UserException unreadable) {
            // The answer meets the same fault and shows it, beside a list of snapshots that may still work.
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

    Arrival reopen(StoredQuestion stored, int metric, Progress progress) {
        OpenTable table = backend.tables().open(stored.a().table(), progress);
        return arrive(
                table,
                Optional.empty(),
                session -> new Subject(session, resolve(stored, table), stored.question(), metric));
    }

    Comparison resolve(StoredQuestion stored, OpenTable open) {
        Sources sources = backend.sources();
        return Lookups.unpinned(stored.resolve(
                name -> name.equals(open.reference()) ? open : sources.tables().apply(name),
                sources.settings(),
                sources.now()));
    }
}
