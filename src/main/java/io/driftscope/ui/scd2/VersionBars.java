package io.driftscope.ui.scd2;

import static java.util.stream.Collectors.joining;

import io.driftscope.report.Figures;
import io.driftscope.report.Moments;
import io.driftscope.scd2.Entity;
import io.driftscope.ui.kit.Controls;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Line;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;

/** An entity's versions on a time axis, a line for each, with gaps, overlaps and the deletion marked. */
final class VersionBars extends Pane {
    private static final double LINE = 26;
    private static final double BAR = 16;
    private static final double LABELS = 270;
    private static final int MAX_LINES = 60;
    private static final int TICKS = 4;
    /** The first version often began long before anything happened to it, and would leave no room for the others. */
    private static final double LONGEST_LEAD = 0.35;

    private final Entity entity;
    private final List<Entity.Stage> stages;
    private final Moments moments;
    private final Optional<String> changeTime;
    private final double first;
    private final double last;
    private final double lastChange;

    VersionBars(Entity entity, Moments moments, Optional<String> changeTime) {
        this.entity = entity;
        this.stages = entity.versions()
                .subList(
                        Math.max(0, entity.versions().size() - MAX_LINES),
                        entity.versions().size());
        this.moments = moments;
        this.changeTime = changeTime;
        double[] times = stages.stream()
                .flatMap(stage -> Stream.concat(stage.from().stream(), stage.to().stream()))
                .mapToDouble(Instant::toEpochMilli)
                .sorted()
                .distinct()
                .toArray();
        double end = times.length == 0 ? 0 : times[times.length - 1];
        double busy = times.length > 2
                ? end - times[1]
                : Math.max((double) Duration.ofHours(1).toMillis(), times.length == 0 ? 0 : end - times[0]);
        this.first = times.length > 2
                ? Math.max(times[0], times[1] - (busy * LONGEST_LEAD))
                : times.length == 0 ? 0 : times[0];
        this.lastChange = end;
        this.last = end + (busy * LONGEST_LEAD);
        getStyleClass().add("version-bars");
        setMinSize(0, (LINE * stages.size()) + 24);
        setPrefWidth(0);
        widthProperty().subscribe(() -> draw());
    }

    private double x(Optional<Instant> time, double absent) {
        return LABELS
                + (Math.max(0, getWidth() - LABELS - 12)
                        * Math.max(
                                0,
                                Math.min(
                                        1,
                                        (time.map(at -> (double) at.toEpochMilli())
                                                                .orElse(absent)
                                                        - first)
                                                / (last - first))));
    }

    private void draw() {
        getChildren().clear();
        for (int tick = 0; tick < TICKS; tick++) {
            Instant time = Instant.ofEpochMilli((long) (first + ((lastChange - first) * tick / (TICKS - 1))));
            double at = x(Optional.of(time), 0);
            getChildren()
                    .addAll(
                            Controls.styled(new Line(at, 0, at, LINE * stages.size()), "tick"),
                            Controls.styled(
                                    new Text(
                                            at,
                                            (LINE * stages.size()) + 15,
                                            lastChange - first
                                                            > Duration.ofDays(30)
                                                                    .toMillis()
                                                    ? moments.format("d MMM yyyy", time)
                                                    : moments.brief(time)),
                                    "axis"));
        }
        for (int line = 0; line < stages.size(); line++) {
            draw(stages.get(line), line);
        }
        entity.closed()
                .ifPresent(time -> getChildren()
                        .add(Controls.styled(
                                new Text(x(Optional.of(time), 0) + 4, (LINE * stages.size()) - 9, "✕ deleted"),
                                "deleted")));
    }

    private void draw(Entity.Stage stage, int line) {
        double top = (line * LINE) + ((LINE - BAR) / 2);
        double start = x(stage.from(), first);
        double end = x(stage.to(), last);
        boolean faulty = stage.faults().stream().anyMatch(fault -> !fault.isNotice());
        stage.gapFrom()
                .ifPresent(gap -> getChildren()
                        .add(bar(x(Optional.of(gap), 0), start, top, "gap", "No version from " + moments.exact(gap))));
        String faults = stage.faults().stream()
                .map(fault -> fault.title().toLowerCase(Locale.ROOT))
                .collect(joining(", "));
        getChildren()
                .add(bar(
                        Math.min(start, end),
                        Math.max(start, end),
                        top,
                        stage.tombstone()
                                ? "tombstone"
                                : faulty ? "faulty" : stage.to().isEmpty() ? "open" : "closed",
                        stage.from().map(moments::exact).orElse("NULL") + " to "
                                + stage.to().map(moments::exact).orElse("now")
                                + (faults.isEmpty() ? "" : "\n" + faults)));
        if (end - start > 7.0 * faults.length()) {
            getChildren().add(Controls.styled(new Text(start + 6, top + 12, faults), "on-bar"));
        }
        Label label = Controls.label(change(stage, line));
        label.setMaxWidth(LABELS - 12);
        label.relocate(0, top - 1);
        getChildren().add(label);
    }

    private String change(Entity.Stage stage, int line) {
        if (stage.tombstone() || line == 0) {
            return stage.tombstone() ? "deleted" : stages.size() < entity.versionCount() ? "…" : "first version";
        }
        String changes = stage.changed().stream()
                .filter(column ->
                        !changeTime.equals(Optional.of(entity.columns().get(column))))
                .map(column -> entity.columns().get(column) + ": "
                        + Figures.key(stages.get(line - 1).values().get(column)) + " → "
                        + Figures.key(stage.values().get(column)))
                .collect(joining(", "));
        return changes.isEmpty() ? "no change" : changes;
    }

    private static Node bar(double start, double end, double top, String kind, String description) {
        Rectangle bar = Controls.styled(new Rectangle(start, top, Math.max(3, end - start), BAR), "version", kind);
        bar.setAccessibleText(description);
        Controls.explain(bar, description);
        return bar;
    }
}
