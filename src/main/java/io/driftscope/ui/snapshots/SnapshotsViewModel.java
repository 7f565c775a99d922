package io.driftscope.ui.snapshots;

import static java.util.stream.Collectors.groupingBy;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.Version;
import io.driftscope.duckdb.TimeZones;
import io.driftscope.question.Join;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Event;
import io.driftscope.timeline.LookupCommit;
import io.driftscope.timeline.Lookups;
import io.driftscope.timeline.References;
import io.driftscope.timeline.Timeline;
import io.driftscope.timeline.retention.Forecast;
import io.driftscope.ui.history.Listed;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.writers.WritersViewModel;
import io.driftscope.workspace.Joins;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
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

    private final Context context;
    private final Inquiry inquiry;
    private final WritersViewModel writers;
    private final ObjectProperty<Optional<String>> writer = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableList<Line> lines = FXCollections.observableArrayList();
    private final StringProperty branch = new SimpleStringProperty(ALL);
    private final ObjectProperty<Pin> active = new SimpleObjectProperty<>(Pin.B);
    private final StringProperty problem = new SimpleStringProperty("");
    private final Map<Line.Period.Key, Boolean> expanded = new HashMap<>();
    private final ObjectProperty<Optional<Listed>> listed = new SimpleObjectProperty<>(Optional.empty());
    private Optional<Listing> listing = Optional.empty();
    private Outline outline = new Outline(List.of(), TimeZones.UTC);
    private Optional<Version> anchor = Optional.empty();

    public SnapshotsViewModel(Context context, WritersViewModel writers) {
        this.writers = writers;
        this.context = context;
        this.inquiry = context.inquiry();
        inquiry.subject().subscribe(subject -> subject.ifPresent(this::follow));
        // With dbt's artifacts, writers go by other names.
        writers.authors().subscribe(() -> showWriter(Optional.empty()));
    }

    private void follow(Subject subject) {
        problem.set("");
        Timeline timeline = subject.timeline();
        boolean newTable =
                listing.filter(old -> old.timeline().equals(timeline)).isEmpty();
        if (newTable) {
            expanded.clear();
            writer.set(Optional.empty());
            anchor = Optional.empty();
        }
        list(subject, newTable ? timeline.branches().stream().findFirst().orElse(ALL) : branch.get());
        if (newTable
                && Stream.of(Pin.values())
                        .anyMatch(pin ->
                                outline.position(pin.of(subject.comparison())).isEmpty())) {
            list(subject, ALL);
        }
        Stream.of(Pin.values())
                .flatMap(pin -> pin.of(subject.comparison()).committed().stream())
                .flatMap(time -> outline.periodsOf(time).stream())
                .forEach(period -> expanded.put(period, true));
        layOut();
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
            listed.set(Optional.of(new Listed(wanted.timeline(), events)));
        }
    }

    private void layOut() {
        List<Line> next = outline.lines(expanded, this::isByChosenWriter);
        if (!next.equals(lines)) {
            lines.setAll(next);
        }
    }

    /** Lists a branch, and turns to its last commit unless both sides are on it already. */
    void showBranch(String name) {
        Subject subject = subject();
        list(subject, name);
        layOut();
        if (Stream.of(Pin.values())
                .anyMatch(pin -> outline.position(pin.of(subject.comparison())).isEmpty())) {
            compareWithParent(outline.commits().get(0));
        }
    }

    /** The writers of the listed commits with their counts, by name. The empty name stands for all that are unknown. */
    Map<String, Long> commitsByWriter() {
        return outline.commits().stream().collect(groupingBy(writers::nameOf, TreeMap::new, Collectors.counting()));
    }

    void showWriter(Optional<String> name) {
        writer.set(name);
        layOut();
    }

    private boolean isByChosenWriter(Commit commit) {
        return writer.get().map(name -> name.equals(writers.nameOf(commit))).orElse(true);
    }

    ObservableValue<Optional<String>> writer() {
        return writer;
    }

    WritersViewModel writers() {
        return writers;
    }

    void toggle(Line.Period period) {
        expanded.put(period.key(), !period.expanded());
        layOut();
    }

    void compareWithParent(Commit commit) {
        anchor = Optional.of(subject().timeline().version(commit));
        active.set(Pin.B);
        inquiry.compare(subject().timeline().changeOf(commit));
    }

    void compareWhole(Line.Period period) {
        Timeline timeline = subject().timeline();
        List<Commit> commits = period.commits();
        inquiry.compare(new Comparison(
                timeline.changeOf(commits.get(commits.size() - 1)).a(), timeline.version(commits.get(0))));
    }

    void compareAcross(Event.RolledBack rollback) {
        Timeline timeline = subject().timeline();
        inquiry.compare(new Comparison(timeline.version(rollback.from()), timeline.version(rollback.to())));
    }

    /** Compares with the snapshot that was clicked last; the older of the two becomes A. */
    void extendTo(Version other) {
        Comparison now = subject().comparison();
        Version fixed = anchor.filter(version -> version.whole().equals(now.a().whole())
                        || version.whole().equals(now.b().whole()))
                .orElse(now.b());
        anchor = Optional.of(fixed);
        boolean older =
                outline.position(other).orElse(0) > outline.position(fixed).orElse(0);
        active.set(older ? Pin.A : Pin.B);
        inquiry.compare(older ? new Comparison(other, fixed) : new Comparison(fixed, other));
    }

    void pin(Pin pin, Version version) {
        active.set(pin);
        inquiry.compare(pin.moved(subject().comparison(), version));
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
        inquiry.compare(now.swapped());
    }

    /** Moves the active side down the list, to older snapshots, or up it. */
    void step(int down) {
        neighbour(active.get(), down).ifPresent(version -> pin(active.get(), version));
    }

    /** Moves on to the next commit, against its own parent. */
    void stepBoth(int down) {
        neighbour(Pin.B, down).flatMap(subject().timeline()::commit).ifPresent(this::compareWithParent);
    }

    private Optional<Version> neighbour(Pin pin, int down) {
        int target = outline.position(pin.of(subject().comparison())).orElse(-down) + down;
        List<Commit> commits = outline.commits();
        while (target >= 0 && target < commits.size() && !isByChosenWriter(commits.get(target))) {
            target += down;
        }
        return target < 0 || target > commits.size()
                ? Optional.empty()
                : Optional.of(
                        target == commits.size()
                                ? subject().table().empty()
                                : subject().timeline().version(commits.get(target)));
    }

    Optional<Commit> activeCommit() {
        return subject().timeline().commit(active.get().of(subject().comparison()));
    }

    Optional<Version> versionOf(Line line) {
        if (line instanceof Line.Entry entry && entry.event() instanceof Event.Committed committed) {
            return inquiry.current()
                    .filter(subject -> subject.table()
                                    .metadata()
                                    .snapshot(committed.commit().id())
                            != null)
                    .map(subject -> subject.timeline().version(committed.commit()));
        }
        return inquiry.current()
                .filter(subject -> line instanceof Line.Origin)
                .map(subject -> subject.table().empty());
    }

    /** The index of the active side's line, or -1. */
    int activeLine() {
        Optional<Version> wanted = inquiry.current()
                .map(subject -> active.get().of(subject.comparison()).whole());
        return IntStream.range(0, lines.size())
                .filter(index ->
                        wanted.isPresent() && versionOf(lines.get(index)).equals(wanted))
                .findFirst()
                .orElse(-1);
    }

    /** Whether the version is listed from A to B, both included. */
    boolean isBetween(Version version) {
        OptionalInt a = outline.position(subject().comparison().a());
        OptionalInt b = outline.position(subject().comparison().b());
        int position = outline.position(version).orElse(-1);
        return a.isPresent() && b.isPresent() && (long) (position - a.getAsInt()) * (position - b.getAsInt()) <= 0;
    }

    Subject subject() {
        return inquiry.current().orElseThrow();
    }

    Context context() {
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

    public ObservableValue<Optional<Listed>> listed() {
        return listed;
    }

    Optional<Forecast> forecastOf(Commit commit) {
        return Optional.ofNullable(subject().table().metadata().snapshot(commit.id()))
                .map(snapshot -> subject()
                        .timeline()
                        .retention()
                        .forecast(snapshot, context.clock().instant()));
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
