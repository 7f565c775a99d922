package io.driftscope.ui.history;

import static java.util.stream.Collectors.joining;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.Version;
import io.driftscope.diff.Change;
import io.driftscope.diff.Measure;
import io.driftscope.diff.MetricHistory;
import io.driftscope.explain.UsualEffect;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Event;
import io.driftscope.timeline.Timeline;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/**
 * A metric at each listed commit, ready to draw.
 *
 * @param points oldest first
 */
record Plot(List<Point> points, Map<Long, Integer> positions, boolean isPercent) {
    static final Plot EMPTY = new Plot(List.of(), Map.of(), false);

    enum Mark {
        TAG,
        SCHEMA,
        ROLLBACK,
        GAP
    }

    /**
     * One commit.
     *
     * @param height NaN where the value is not known or is no finite number
     * @param marks each with its words
     */
    record Point(
            Commit commit,
            Version version,
            double height,
            Optional<Change> change,
            boolean unusual,
            Map<Mark, String> marks) {}

    /** The events come newest first. */
    static Plot of(Timeline timeline, List<Event> events, MetricHistory history, Optional<Measure> measure) {
        List<Point> points = new ArrayList<>();
        Map<Mark, String> pending = new EnumMap<>(Mark.class);
        for (int index = events.size() - 1; index >= 0; index--) {
            Event event = events.get(index);
            if (event instanceof Event.Committed committed) {
                points.add(point(timeline, committed.commit(), history, measure, pending));
                pending = new EnumMap<>(Mark.class);
            } else if (event instanceof Event.Expired) {
                pending.put(Mark.GAP, "earlier snapshots have expired");
            } else if (!points.isEmpty()) {
                points.get(points.size() - 1).marks().put(Mark.ROLLBACK, "a rollback followed");
            }
        }
        Predicate<Point> isRoutine = point -> point.commit().parentId().isPresent();
        UsualEffect usual = UsualEffect.of(points.stream().filter(isRoutine).mapToDouble(Plot::effect));
        points.replaceAll(point -> isRoutine.test(point) && usual.isUnusual(effect(point))
                ? new Point(point.commit(), point.version(), point.height(), point.change(), true, point.marks())
                : point);
        Map<Long, Integer> positions = new HashMap<>();
        points.forEach(point -> positions.put(point.commit().id(), positions.size()));
        return new Plot(
                List.copyOf(points),
                positions,
                measure.filter(known -> known.display().isPercent()).isPresent());
    }

    private static double effect(Point point) {
        return point.change().map(Change::signedSize).orElse(0.0);
    }

    private static Point point(
            Timeline timeline,
            Commit commit,
            MetricHistory history,
            Optional<Measure> measure,
            Map<Mark, String> marks) {
        Version version = timeline.version(commit);
        Optional<Version> parent = timeline.parent(commit);
        String tags = commit.refs().stream()
                .filter(ref -> !ref.isBranch())
                .map(Commit.Ref::name)
                .collect(joining(", "));
        if (!tags.isEmpty()) {
            marks.put(Mark.TAG, "tag " + tags);
        }
        if (parent.filter(before -> before.snapshot().isPresent()
                        && before.schema().schemaId() != version.schema().schemaId())
                .isPresent()) {
            marks.put(Mark.SCHEMA, "the schema changed");
        }
        String value = history.value(version, 0);
        boolean isZero = value == null
                && history.has(version)
                && measure.filter(Measure::absentIsZero).isPresent();
        double height = isZero
                ? 0
                : Change.number(value)
                        .filter(number -> measure.filter(Measure::isNumber).isPresent())
                        .map(BigDecimal::doubleValue)
                        .orElse(Double.NaN);
        Optional<Change> change = parent.flatMap(
                before -> measure.flatMap(known -> history.change(new Comparison(before, version), 0, known)));
        return new Point(commit, version, height, change, false, marks);
    }

    /** The empty table comes before the first point; a snapshot that is not listed has no position. */
    OptionalInt position(Version version) {
        Integer found = version.snapshot().isEmpty()
                ? Integer.valueOf(-1)
                : positions.get(version.snapshot().get().snapshotId());
        return found == null ? OptionalInt.empty() : OptionalInt.of(found);
    }

    Optional<Point> point(Commit commit) {
        return Optional.ofNullable(positions.get(commit.id())).map(points::get);
    }

    List<Point> within(Zoom zoom) {
        return points.subList(Math.min(points.size(), zoom.first()), Math.min(points.size(), zoom.end()));
    }
}
