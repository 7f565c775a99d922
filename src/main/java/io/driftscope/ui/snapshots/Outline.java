package io.driftscope.ui.snapshots;

import io.driftscope.catalog.Version;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Event;
import io.driftscope.timeline.Timeline;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Groups a history by day and, where commits come thick and fast, by hour. */
final class Outline {
    private final List<Event> events;
    private final ZoneId zone;
    private final List<Commit> commits;
    private final Map<Long, Integer> positions = new HashMap<>();
    private final Set<Instant> busyDays = new HashSet<>();
    private final Set<Instant> crowdedMinutes = new HashSet<>();

    /** The events come newest first. */
    Outline(List<Event> events, ZoneId zone) {
        this.events = events;
        this.zone = zone;
        this.commits = commitsOf(events);
        Map<Instant, Integer> perHour = new HashMap<>();
        Set<Instant> minutes = new HashSet<>();
        for (Commit commit : commits) {
            positions.put(commit.id(), positions.size());
            if (perHour.merge(start(commit.time(), ChronoUnit.HOURS), 1, Integer::sum)
                    >= Timeline.BUSY_COMMITS_PER_HOUR) {
                busyDays.add(start(commit.time(), ChronoUnit.DAYS));
            }
            if (!minutes.add(start(commit.time(), ChronoUnit.MINUTES))) {
                crowdedMinutes.add(start(commit.time(), ChronoUnit.MINUTES));
            }
        }
    }

    /** Newest first. */
    List<Commit> commits() {
        return commits;
    }

    /** The place among the commits. The empty table comes after the oldest; a snapshot that is not listed has none. */
    OptionalInt position(Version version) {
        Integer found = version.snapshot().isEmpty()
                ? Integer.valueOf(commits.size())
                : positions.get(version.snapshot().get().snapshotId());
        return found == null ? OptionalInt.empty() : OptionalInt.of(found);
    }

    /** The periods that a moment lies in. */
    List<Line.Period.Key> periodsOf(Instant time) {
        return Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS)
                .map(unit -> new Line.Period.Key(start(time, unit), unit))
                .toList();
    }

    /** Busy periods start out folded, and the others open, unless {@code expanded} says otherwise. */
    List<Line> lines(Map<Line.Period.Key, Boolean> expanded, Predicate<Commit> wanted) {
        List<Line> lines = new ArrayList<>();
        addPeriods(
                lines,
                events.stream()
                        .filter(event ->
                                !(event instanceof Event.Committed committed) || wanted.test(committed.commit()))
                        .toList(),
                ChronoUnit.DAYS,
                expanded);
        lines.add(new Line.Origin());
        return lines;
    }

    private void addPeriods(
            List<Line> lines, List<Event> within, ChronoUnit unit, Map<Line.Period.Key, Boolean> expanded) {
        for (int first = 0, end = 0; first < within.size(); first = end) {
            Instant start = start(within.get(first).time(), unit);
            while (end < within.size() && start(within.get(end).time(), unit).equals(start)) {
                end++;
            }
            List<Event> members = within.subList(first, end);
            Line.Period.Key key = new Line.Period.Key(start, unit);
            boolean busy = busyDays.contains(start(start, ChronoUnit.DAYS));
            boolean open = expanded.getOrDefault(key, !busy);
            lines.add(new Line.Period(key, commitsOf(members), open));
            if (open && busy && unit == ChronoUnit.DAYS) {
                addPeriods(lines, members, ChronoUnit.HOURS, expanded);
            } else {
                // Rollbacks and gaps stay in sight in a folded period.
                members.stream()
                        .filter(event ->
                                open || !(event instanceof Event.Committed || event instanceof Event.LookupChanged))
                        .forEach(event -> lines.add(new Line.Entry(
                                event, crowdedMinutes.contains(start(event.time(), ChronoUnit.MINUTES)))));
            }
        }
    }

    private Instant start(Instant time, ChronoUnit unit) {
        return time.atZone(zone).truncatedTo(unit).toInstant();
    }

    private static List<Commit> commitsOf(List<Event> events) {
        return events.stream()
                .filter(Event.Committed.class::isInstance)
                .map(event -> ((Event.Committed) event).commit())
                .toList();
    }
}
