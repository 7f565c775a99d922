package io.driftscope.ui.snapshots;

import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Lineage;
import io.driftscope.timeline.References;
import io.driftscope.timeline.Run;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.Subject;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** Where A and B are in the list of snapshots, and the ways to move them. */
final class SidesViewModel {
    private final SnapshotsViewModel list;
    private final CurrentAnalysis analysis;
    private final ObjectProperty<Pin> active = new SimpleObjectProperty<>(Pin.B);
    private final StringProperty problem = new SimpleStringProperty("");
    private Optional<Version> anchor = Optional.empty();

    SidesViewModel(SnapshotsViewModel list) {
        this.list = list;
        this.analysis = list.context().analysis();
        analysis.subject()
                .subscribe(subject -> subject.ifPresentOrElse(this::subjectChanged, () -> anchor = Optional.empty()));
    }

    private void subjectChanged(Subject subject) {
        problem.set("");
        if (subject.comparison().a().equals(subject.comparison().b())
                && list.runOf(subject.comparison().b())
                        .filter(run -> run.followsGap() && run.change().a().equals(run.end()))
                        .isPresent()) {
            problem.set("The state before this run has expired, so there is nothing to compare it with.");
        }
    }

    /** Lists a branch, and turns to its last run unless both sides are on it already. */
    void showBranch(String name) {
        list.showBranch(name);
        if (!list.listsBothSides()) {
            show(list.runs().get(0));
        }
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
        Comparison now = comparison();
        Version fixed = anchor.filter(version -> version.whole().equals(now.a().whole())
                        || version.whole().equals(now.b().whole()))
                .orElse(now.b());
        anchor = Optional.of(fixed);
        int further = list.position(other).orElse(0) - list.position(fixed).orElse(0);
        // The snapshots of one run share a place.
        boolean older = further > 0 || (further == 0 && Lineage.of(new Comparison(other, fixed)) == Lineage.ANCESTOR);
        active.set(older ? Pin.A : Pin.B);
        analysis.compare(older ? new Comparison(other, fixed) : new Comparison(fixed, other));
    }

    void pin(Pin pin, Version version) {
        active.set(pin);
        analysis.compare(pin.moved(comparison(), version));
    }

    /** Takes any reference: a time, an id, a tag or a branch. */
    void type(Pin pin, String reference) {
        try {
            pin(
                    pin,
                    new References(
                                    list.subject().table(),
                                    list.subject().question().zone())
                            .resolve(reference));
            problem.set("");
        } catch (UserException refused) {
            problem.set(refused.getMessage());
        }
    }

    void swap() {
        Comparison now = comparison();
        analysis.compare(now.swapped());
    }

    /** Moves the active side down the list, to older snapshots, or up it. */
    void step(int down) {
        neighbour(active.get(), down).ifPresent(version -> pin(active.get(), version));
    }

    /** Moves on to the next run, against the state before it. */
    void stepBoth(int down) {
        neighbour(Pin.B, down).flatMap(list::runOf).ifPresent(this::show);
    }

    private Optional<Version> neighbour(Pin pin, int down) {
        int target = list.position(pin.of(comparison())).orElse(-down) + down;
        List<Run> runs = list.runs();
        while (target >= 0 && target < runs.size() && !list.isByChosenWriter(runs.get(target))) {
            target += down;
        }
        return target < 0 || target > runs.size()
                ? Optional.empty()
                : Optional.of(
                        target == runs.size()
                                ? list.subject().table().empty()
                                : runs.get(target).end());
    }

    Optional<Run> activeRun() {
        return list.runOf(active.get().of(comparison()));
    }

    Optional<Commit> activeCommit() {
        return list.subject().timeline().commit(active.get().of(comparison()));
    }

    /** A snapshot that main was rolled back to has two lines, and the pin is on one of them. */
    boolean isAt(Pin pin, Version version) {
        Version side = pin.of(comparison());
        return side.whole().equals(version) && list.position(side).equals(list.position(version));
    }

    /** The index of the active side's line, or -1. */
    int activeLine() {
        return IntStream.range(0, analysis.current().isPresent() ? list.lines().size() : 0)
                .filter(index -> list.versionOf(list.lines().get(index))
                        .filter(version -> isAt(active.get(), version))
                        .isPresent())
                .findFirst()
                .orElse(-1);
    }

    /** Whether the version is listed from A to B, both included. */
    boolean isBetween(Version version) {
        OptionalInt a = list.position(comparison().a());
        OptionalInt b = list.position(comparison().b());
        int position = list.position(version).orElse(-1);
        return a.isPresent() && b.isPresent() && (long) (position - a.getAsInt()) * (position - b.getAsInt()) <= 0;
    }

    ObjectProperty<Pin> active() {
        return active;
    }

    ObservableValue<String> problem() {
        return problem;
    }

    private Comparison comparison() {
        return list.subject().comparison();
    }
}
