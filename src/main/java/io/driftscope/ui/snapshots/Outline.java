package io.driftscope.ui.snapshots;

import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Event;
import io.driftscope.timeline.Run;
import io.driftscope.timeline.RunList;
import io.driftscope.timeline.Timeline;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Groups a history by day and, where there are many runs, by hour. */
final class Outline {
    /** What the user has opened or closed: periods, and runs by the id of their last snapshot. */
    record Folding(Map<Line.Period.Key, Boolean> periods, Set<Long> unfoldedRuns) {}

    private final List<Event> events;
    private final ZoneId zone;
    private final Set<Instant> busyDays = new HashSet<>();
    private final Set<Instant> crowdedMinutes = new HashSet<>();

    /** The events come newest first. */
    Outline(List<Event> events, ZoneId zone) {
        this.events = events;
        this.zone = zone;
        Map<Instant, Integer> perHour = new HashMap<>();
        Set<Instant> minutes = new HashSet<>();
        for (Run run : RunList.runsIn(events)) {
            if (perHour.merge(start(run.time(), ChronoUnit.HOURS), 1, Integer::sum) >= Timeline.BUSY_RUNS_PER_HOUR) {
                busyDays.add(start(run.time(), ChronoUnit.DAYS));
            }
            if (!minutes.add(start(run.time(), ChronoUnit.MINUTES))) {
                crowdedMinutes.add(start(run.time(), ChronoUnit.MINUTES));
            }
        }
    }

    /** The periods that a moment lies in. */
    List<Line.Period.Key> periodsOf(Instant time) {
        return Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS)
                .map(unit -> new Line.Period.Key(start(time, unit), unit))
                .toList();
    }

    /** Busy periods start out folded, and the others open. */
    List<Line> lines(Folding folding, Predicate<Run> wanted) {
        List<Line> lines = new ArrayList<>();
        addPeriods(
                lines,
                events.stream()
                        .filter(event -> !(event instanceof Event.Ran ran) || wanted.test(ran.run()))
                        .toList(),
                ChronoUnit.DAYS,
                folding);
        lines.add(new Line.Origin());
        return lines;
    }

    private void addPeriods(List<Line> lines, List<Event> within, ChronoUnit unit, Folding folding) {
        for (int first = 0, end = 0; first < within.size(); first = end) {
            Instant start = start(within.get(first).time(), unit);
            while (end < within.size() && start(within.get(end).time(), unit).equals(start)) {
                end++;
            }
            List<Event> members = within.subList(first, end);
            Line.Period.Key key = new Line.Period.Key(start, unit);
            boolean busy = busyDays.contains(start(start, ChronoUnit.DAYS));
            boolean open = folding.periods().getOrDefault(key, !busy);
            lines.add(new Line.Period(key, RunList.runsIn(members), open));
            if (open && busy && unit == ChronoUnit.DAYS) {
                addPeriods(lines, members, ChronoUnit.HOURS, folding);
            } else {
                members.stream()
                        .filter(event -> open || staysInSight(event))
                        .forEach(event -> addEntry(lines, event, folding));
            }
        }
    }

    private static boolean staysInSight(Event event) {
        return event instanceof Event.Expired
                || (event instanceof Event.Ran ran && ran.run().isRollback());
    }

    private void addEntry(List<Line> lines, Event event, Folding folding) {
        List<Commit> parts = event instanceof Event.Ran ran
                        && ran.run().commits().size() > 1
                        && folding.unfoldedRuns().contains(ran.run().commit().id())
                ? ran.run().commits()
                : List.of();
        lines.add(new Line.Entry(
                event, crowdedMinutes.contains(start(event.time(), ChronoUnit.MINUTES)), !parts.isEmpty()));
        for (int part = parts.size() - 1; part >= 0; part--) {
            lines.add(new Line.Part(parts.get(part)));
        }
    }

    private Instant start(Instant time, ChronoUnit unit) {
        return time.atZone(zone).truncatedTo(unit).toInstant();
    }
}
