package io.driftscope.ui.snapshots;

import static java.util.stream.Collectors.groupingBy;

import io.driftscope.analysis.Joins;
import io.driftscope.duckdb.TimeZones;
import io.driftscope.question.Join;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Event;
import io.driftscope.timeline.Lineage;
import io.driftscope.timeline.LookupCommit;
import io.driftscope.timeline.Lookups;
import io.driftscope.timeline.References;
import io.driftscope.timeline.Run;
import io.driftscope.timeline.RunList;
import io.driftscope.timeline.Timeline;
import io.driftscope.timeline.retention.Forecast;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.writers.WritersViewModel;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The history that is listed, and the ways to pick A and B from it. */
public final class SnapshotsViewModel {
    /** No branch can have this name. */
    static final String ALL = "";

    private record Listing(Timeline timeline, ZoneId zone, String branch, List<Join> lookups) {}

    private final TableContext context;
    private final CurrentAnalysis analysis;
    private final WritersViewModel writers;
    private final ObjectProperty<Optional<String>> writer = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableList<Line> lines = FXCollections.observableArrayList();
    private final StringProperty branch = new SimpleStringProperty(ALL);
    private final ObjectProperty<Pin> active = new SimpleObjectProperty<>(Pin.B);
    private final StringProperty problem = new SimpleStringProperty("");
    private final Outline.Folding folding = new Outline.Folding(new HashMap<>(), new HashSet<>());
    private final ObjectProperty<Optional<RunList>> listed = new SimpleObjectProperty<>(Optional.empty());
    private Optional<Listing> listing = Optional.empty();
    private Outline outline = new Outline(List.of(), TimeZones.UTC);
    private Optional<Version> anchor = Optional.empty();

    public SnapshotsViewModel(TableContext context, WritersViewModel writers) {
        this.writers = writers;
        this.context = context;
        this.analysis = context.analysis();
        analysis.subject().subscribe(subject -> subject.ifPresent(this::subjectChanged));
        // With dbt's artifacts, writers go by other names.
        writers.authors().subscribe(() -> showWriter(Optional.empty()));
    }

    private void subjectChanged(Subject subject) {
        problem.set("");
        Timeline timeline = subject.timeline();
        boolean newTable =
                listing.filter(old -> old.timeline().equals(timeline)).isEmpty();
        if (newTable) {
            folding.periods().clear();
            folding.unfoldedRuns().clear();
            writer.set(Optional.empty());
            anchor = Optional.empty();
        }
        list(subject, newTable ? timeline.branches().stream().findFirst().orElse(ALL) : branch.get());
        if (newTable
                && Stream.of(Pin.values())
                        .anyMatch(pin -> position(pin.of(subject.comparison())).isEmpty())) {
            list(subject, ALL);
        }
        Stream.of(Pin.values()).forEach(pin -> reveal(pin.of(subject.comparison())));
        layOut();
        if (subject.comparison().a().equals(subject.comparison().b())
                && runOf(subject.comparison().b())
                        .filter(run -> run.followsGap() && run.change().a().equals(run.end()))
                        .isPresent()) {
            problem.set("The state before this run has expired, so there is nothing to compare it with.");
        }
    }

    private void reveal(Version version) {
        runOf(version).ifPresent(run -> {
            outline.periodsOf(run.time()).forEach(period -> folding.periods().put(period, true));
            if (!run.end().id().equals(version.id())) {
                folding.unfoldedRuns().add(run.commit().id());
            }
        });
    }

    private List<Run> runs() {
        return listed.get().map(RunList::runs).orElse(List.of());
    }

    private Optional<Run> runOf(Version version) {
        return listed.get().flatMap(list -> list.runOf(version));
    }

    private OptionalInt position(Version version) {
        return listed.get().map(list -> list.position(version)).orElse(OptionalInt.empty());
    }

    private void list(Subject subject, String name) {
        Listing wanted =
                new Listing(subject.timeline(), subject.question().zone(), name, Joins.of(subject.comparison()));
        if (!listing.equals(Optional.of(wanted))) {
            listing = Optional.of(wanted);
            List<Event> events = name.equals(ALL)
                    ? wanted.timeline().allEvents()
                    : wanted.timeline().events(name);
            outline = new Outline(
                    interleaved(events, LookupCommit.all(subject.table(), Lookups.overTime(subject.comparison()))),
                    wanted.zone());
            branch.set(name);
            listed.set(Optional.of(new RunList(wanted.timeline(), events)));
        }
    }

    private void layOut() {
        List<Line> next = outline.lines(folding, this::isByChosenWriter);
        if (!next.equals(lines)) {
            lines.setAll(next);
        }
    }

    /** Lists a branch, and turns to its last run unless both sides are on it already. */
    void showBranch(String name) {
        Subject subject = subject();
        list(subject, name);
        layOut();
        if (Stream.of(Pin.values())
                .anyMatch(pin -> position(pin.of(subject.comparison())).isEmpty())) {
            show(runs().get(0));
        }
    }

    /** The writers of the listed runs with their counts, by name. The empty name stands for all that are unknown. */
    Map<String, Long> runsByWriter() {
        return runs().stream()
                .filter(Run::isWrite)
                .map(Run::commit)
                .collect(groupingBy(writers::nameOf, TreeMap::new, Collectors.counting()));
    }

    void showWriter(Optional<String> name) {
        writer.set(name);
        layOut();
    }

    private boolean isByChosenWriter(Run run) {
        return writer.get()
                .map(name -> run.isRollback() || name.equals(writers.nameOf(run.commit())))
                .orElse(true);
    }

    ObservableValue<Optional<String>> writer() {
        return writer;
    }

    WritersViewModel writers() {
        return writers;
    }

    void toggle(Line.Period period) {
        folding.periods().put(period.key(), !period.expanded());
        layOut();
    }

    /** Lists the snapshots of a run, or hides them again. */
    void toggle(Run run) {
        if (!folding.unfoldedRuns().remove(run.commit().id())) {
            folding.unfoldedRuns().add(run.commit().id());
        }
        layOut();
    }

    /** Compares the run with the state before it. */
    void show(Run run) {
        anchor = Optional.of(run.end());
        active.set(Pin.B);
        analysis.compare(run.change());
    }

    void compareWhole(Line.Period period) {
        List<Run> runs = period.runs();
        analysis.compare(new Comparison(
                runs.get(runs.size() - 1).change().a(), runs.get(0).end()));
    }

    /** Compares with the snapshot that was clicked last; the older of the two becomes A. */
    void extendTo(Version other) {
        Comparison now = subject().comparison();
        Version fixed = anchor.filter(version -> version.whole().equals(now.a().whole())
                        || version.whole().equals(now.b().whole()))
                .orElse(now.b());
        anchor = Optional.of(fixed);
        int further = position(other).orElse(0) - position(fixed).orElse(0);
        // The snapshots of one run share a place.
        boolean older = further > 0 || (further == 0 && Lineage.of(new Comparison(other, fixed)) == Lineage.ANCESTOR);
        active.set(older ? Pin.A : Pin.B);
        analysis.compare(older ? new Comparison(other, fixed) : new Comparison(fixed, other));
    }

    void pin(Pin pin, Version version) {
        active.set(pin);
        analysis.compare(pin.moved(subject().comparison(), version));
    }

    /** Takes any reference: a time, an id, a tag or a branch. */
    void type(Pin pin, String reference) {
        try {
            pin(pin, new References(subject().table(), subject().question().zone()).resolve(reference));
            problem.set("");
        } catch (UserException refused) {
            problem.set(refused.getMessage());
        }
    }

    void swap() {
        Comparison now = subject().comparison();
        analysis.compare(now.swapped());
    }

    /** Moves the active side down the list, to older snapshots, or up it. */
    void step(int down) {
        neighbour(active.get(), down).ifPresent(version -> pin(active.get(), version));
    }

    /** Moves on to the next run, against the state before it. */
    void stepBoth(int down) {
        neighbour(Pin.B, down).flatMap(this::runOf).ifPresent(this::show);
    }

    private Optional<Version> neighbour(Pin pin, int down) {
        int target = position(pin.of(subject().comparison())).orElse(-down) + down;
        List<Run> runs = runs();
        while (target >= 0 && target < runs.size() && !isByChosenWriter(runs.get(target))) {
            target += down;
        }
        return target < 0 || target > runs.size()
                ? Optional.empty()
                : Optional.of(
                        target == runs.size()
                                ? subject().table().empty()
                                : runs.get(target).end());
    }

    Optional<Run> activeRun() {
        return runOf(active.get().of(subject().comparison()));
    }

    Optional<Commit> activeCommit() {
        return subject().timeline().commit(active.get().of(subject().comparison()));
    }

    /** The run that a line stands for. A line that is left over from another table has none. */
    Optional<Run> runOf(Line line) {
        return analysis.current().map(Subject::timeline).flatMap(timeline -> {
            if (line instanceof Line.Part part) {
                return Optional.of(part.commit())
                        .filter(commit -> timeline.table().metadata().snapshot(commit.id()) != null)
                        .map(timeline::part);
            }
            return line instanceof Line.Entry entry && entry.event() instanceof Event.Ran ran
                    ? Optional.of(ran.run())
                            .filter(run ->
                                    run.end().sharesTableWith(timeline.table().empty()))
                    : Optional.empty();
        });
    }

    Optional<Version> versionOf(Line line) {
        return line instanceof Line.Origin
                ? analysis.current().map(subject -> subject.table().empty())
                : runOf(line).map(Run::end);
    }

    /** A snapshot that main was rolled back to has two lines, and the pin is on one of them. */
    boolean isAt(Pin pin, Version version) {
        Version side = pin.of(subject().comparison());
        return side.whole().equals(version) && position(side).equals(position(version));
    }

    /** The index of the active side's line, or -1. */
    int activeLine() {
        return IntStream.range(0, analysis.current().isPresent() ? lines.size() : 0)
                .filter(index -> versionOf(lines.get(index))
                        .filter(version -> isAt(active.get(), version))
                        .isPresent())
                .findFirst()
                .orElse(-1);
    }

    /** Whether the version is listed from A to B, both included. */
    boolean isBetween(Version version) {
        OptionalInt a = position(subject().comparison().a());
        OptionalInt b = position(subject().comparison().b());
        int position = position(version).orElse(-1);
        return a.isPresent() && b.isPresent() && (long) (position - a.getAsInt()) * (position - b.getAsInt()) <= 0;
    }

    Subject subject() {
        return analysis.current().orElseThrow();
    }

    TableContext context() {
        return context;
    }

    ObservableList<Line> lines() {
        return lines;
    }

    ObservableValue<String> branch() {
        return branch;
    }

    ObjectProperty<Pin> active() {
        return active;
    }

    ObservableValue<String> problem() {
        return problem;
    }

    public ObservableValue<Optional<RunList>> listed() {
        return listed;
    }

    Optional<Forecast> forecastOf(Commit commit) {
        return Optional.ofNullable(subject().table().metadata().snapshot(commit.id()))
                .map(snapshot -> subject()
                        .timeline()
                        .retention()
                        .forecast(snapshot, context.window().clock().instant()));
    }

    /** The table's own events keep their order, whatever their clocks say. */
    private static List<Event> interleaved(List<Event> own, List<LookupCommit> oldestFirst) {
        Deque<LookupCommit> others = new ArrayDeque<>(oldestFirst);
        List<Event> all = new ArrayList<>();
        for (Event event : own) {
            while (!others.isEmpty() && others.getLast().time().isAfter(event.time())) {
                all.add(new Event.LookupChanged(others.removeLast()));
            }
            all.add(event);
        }
        return all;
    }
}
