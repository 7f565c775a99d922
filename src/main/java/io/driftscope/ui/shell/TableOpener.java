package io.driftscope.ui.shell;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.catalog.Version;
import io.driftscope.catalog.Warehouse;
import io.driftscope.demo.DemoLake;
import io.driftscope.demo.Incident;
import io.driftscope.diff.ColumnRoles;
import io.driftscope.diff.TableSession;
import io.driftscope.question.Question;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.timeline.References;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.workspace.Destination;
import io.driftscope.workspace.State;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Turns a destination into a subject: what it leaves open is remembered, or else guessed. Runs off the FX thread. */
final class TableOpener {
    private final Backend backend;

    TableOpener(Backend backend) {
        this.backend = backend;
    }

    Arrival open(Destination destination, State state, Progress progress) {
        Optional<Warehouse> warehouse = backend.tables().asWarehouse(destination.table(), progress);
        String reference = warehouse.map(found -> firstTable(found, progress)).orElse(destination.table());
        OpenTable table = backend.tables().open(reference);
        ZoneId zone = destination.zone().orElse(state.zone());
        References references = new References(table, zone);
        if (warehouse.isEmpty()) {
            references.requireSnapshots();
        }
        return arrive(table, warehouse.map(Warehouse::folder), session -> {
            Comparison comparison =
                    destination.from().isPresent() || destination.to().isPresent()
                            ? references.compare(destination.from(), destination.to())
                            : latest(session);
            Question question = destination
                    .question()
                    .or(() -> state.lastVisitTo(table.source().toString()).map(visit -> visit.question(zone)))
                    .orElseGet(() -> guess(session, comparison, zone, progress));
            return new Subject(session, comparison, question.in(zone), 0);
        });
    }

    /** Returns to a visit. Where its snapshots have expired since, the last commit stands in. */
    Arrival resume(State.Visit visit, ZoneId zone) {
        OpenTable table = backend.tables().open(visit.table());
        References references = new References(table, zone);
        references.requireSnapshots();
        return arrive(table, Optional.empty(), session -> {
            Comparison comparison;
            try {
                comparison = references.compare(Optional.of(visit.from()), Optional.of(visit.to()));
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
        Question question = new Question(
                List.of(incident.metric()), List.of(incident.dimension()), List.of(incident.filter()), state.zone());
        OpenTable table = backend.tables().open(incident.table().toString());
        References references = new References(table, state.zone());
        Comparison comparison = new Comparison(references.asOf(incident.before()), references.asOf(incident.after()));
        return arrive(
                table,
                backend.tables().asWarehouse(folder.toString(), progress).map(Warehouse::folder),
                session -> new Subject(session, comparison, question, 0));
    }

    private Arrival arrive(OpenTable table, Optional<Path> warehouse, Function<TableSession, Subject> firstSubject) {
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
    private String firstTable(Warehouse warehouse, Progress progress) {
        List<String> tables =
                warehouse.tables(20, progress).stream().map(Path::toString).toList();
        return tables.stream().filter(this::hasSnapshots).findFirst().orElse(tables.get(0));
    }

    private boolean hasSnapshots(String table) {
        try {
            return !backend.tables().open(table).metadata().snapshots().isEmpty();
        } catch (UserException unreadable) {
            return false;
        }
    }

    private static Comparison latest(TableSession session) {
        Version empty = session.table().empty();
        return session.timeline().isEmpty()
                ? new Comparison(empty, empty)
                : session.timeline().latestChange();
    }

    private static Question guess(TableSession session, Comparison comparison, ZoneId zone, Progress progress) {
        List<String> dimension;
        try {
            dimension = session.plausibleDimensions(comparison, zone, progress).stream()
                    .limit(1)
                    .toList();
        } catch (UserException unreadable) {
            // The answer meets the same fault and shows it, beside a list of snapshots that may still work.
            dimension = List.of();
        }
        return new Question(
                List.of(new ColumnRoles(comparison.schemaB()).likeliestMetric()), dimension, List.of(), zone);
    }
}
