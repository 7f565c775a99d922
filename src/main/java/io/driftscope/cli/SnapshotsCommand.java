package io.driftscope.cli;

import static java.util.stream.Collectors.joining;

import io.driftscope.analysis.Assessed;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.Cost;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Grid.Cell;
import io.driftscope.report.Grid.Column;
import io.driftscope.report.TimelineJson;
import io.driftscope.services.Services;
import io.driftscope.store.Rebuild;
import io.driftscope.table.OpenTable;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Event;
import io.driftscope.timeline.References;
import io.driftscope.timeline.Run;
import io.driftscope.timeline.Timeline;
import io.driftscope.verify.Assessment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "snapshots",
        description = "List a table's snapshots, newest first, with runs, refs, rollbacks and expired stretches.",
        footer = {
            "%nExamples:",
            "  driftscope snapshots lake/analytics/orders",
            "  driftscope snapshots lake/analytics/orders --branch main --format json"
        })
final class SnapshotsCommand extends TableCommand implements Runnable {
    @Option(names = "--branch", paramLabel = "NAME", description = "One branch's history. Default: every snapshot.")
    private @Nullable String branch;

    @Mixin
    private ZoneOption zone;

    @Mixin
    private OutputOptions output;

    SnapshotsCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    public void run() {
        long start = System.nanoTime();
        OpenTable opened = services.tables().open(table);
        new References(opened, zone.zone()).requireSnapshots();
        Timeline timeline = new Timeline(opened);
        List<Event> events = branch == null ? timeline.allEvents() : timeline.events(branch);
        Assessment assessment = services.analysis().assess(List.of(opened));
        Rebuild.of(opened, Optional.empty(), services.tables()::open).ifPresent(rebuild -> {
            terminal.err().println(Figures.printable(rebuild.sentence(opened) + " " + Rebuild.ADVICE));
            rebuild.predecessors()
                    .forEach(old -> terminal.err()
                            .println(Figures.printable("Compare with: driftscope diff " + old.reference()
                                    + " --to-table " + opened.reference())));
        });
        Assessed<List<Event>> listed = new Assessed<>(
                events, assessment, new Cost(0, 0, 0, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)));
        output.format()
                .print(
                        Document.of(
                                Document.withVerdict(listed, new TimelineJson(opened, events)),
                                page -> {
                                    page.say(
                                            opened.isKnownThroughEngine()
                                                    ? opened.name() + ", as its engine lists it"
                                                    : opened.name() + ", format version "
                                                            + opened.metadata().formatVersion() + ", from "
                                                            + opened.metadataLocation());
                                    assessment.reasons().forEach(flag -> page.warn(flag.message()));
                                    page.say("");
                                    page.table(grid(events, "time (" + zone.zone() + ")"));
                                },
                                data -> {
                                    assessment.reasons().forEach(flag -> data.warn(flag.message()));
                                    data.grid(grid(events, "time"));
                                }),
                        terminal);
    }

    private Grid grid(List<Event> events, String timeTitle) {
        List<Column> columns = List.of(
                Column.text("snapshot"),
                Column.text(timeTitle),
                Column.text("operation"),
                Column.number("rows in"),
                Column.number("rows out"),
                Column.number("files in"),
                Column.number("files out"),
                Column.text("refs"),
                Column.text("note"));
        return new Grid(columns, events.stream().flatMap(this::rows).toList());
    }

    private Stream<List<Cell>> rows(Event event) {
        if (event instanceof Event.Expired gap) {
            return Stream.of(marker(
                    Cell.BLANK,
                    "expired",
                    gap.next().commits().get(0).parentId().stream()
                            .filter(parent -> gap.next().isWrite())
                            .mapToObj(parent -> parent + " and perhaps more")
                            .findFirst()
                            .orElse("one or more snapshots")));
        }
        Run run = ((Event.Ran) event).run();
        if (run.isRollback()) {
            return Stream.of(marker(
                    time(run.time()), "rollback", "main was set to " + run.end().id()));
        }
        List<Commit> newestFirst = new ArrayList<>(run.commits());
        Collections.reverse(newestFirst);
        return newestFirst.stream().map(commit -> row(commit, run));
    }

    private Cell time(Instant time) {
        return new Cell(time.toString(), zone.format(time));
    }

    private List<Cell> row(Commit commit, Run run) {
        String note = Stream.of(
                        commit.equals(run.commit()) ? "" : "part of the run above",
                        run.kind() == Run.Kind.REPLACE && commit.equals(run.commit()) ? "replaced the table" : "",
                        commit.rolledBack() ? "rolled back" : "")
                .filter(part -> !part.isEmpty())
                .collect(joining("; "));
        String refs = commit.refs().stream().map(Commit.Ref::name).collect(joining(" "));
        return List.of(
                Cell.of(Long.toString(commit.id())),
                time(commit.time()),
                Cell.of(commit.operation()),
                count(commit.rowsAdded()),
                count(commit.rowsRemoved()),
                count(commit.filesAdded()),
                count(commit.filesRemoved()),
                refs.isEmpty() ? Cell.BLANK : Cell.of(refs),
                note.isEmpty() ? Cell.BLANK : Cell.of(note));
    }

    private static List<Cell> marker(Cell time, String kind, String note) {
        List<Cell> cells = new ArrayList<>(List.of(Cell.BLANK, time, Cell.of(kind)));
        cells.addAll(Collections.nCopies(5, Cell.BLANK));
        cells.add(Cell.of(note));
        return cells;
    }

    private static Cell count(OptionalLong count) {
        return count.isEmpty()
                ? Cell.BLANK
                : new Cell(Long.toString(count.getAsLong()), String.format(Locale.ROOT, "%,d", count.getAsLong()));
    }
}
