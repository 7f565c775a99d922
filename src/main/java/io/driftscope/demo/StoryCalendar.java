package io.driftscope.demo;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Counts days backwards from the incident. All times are UTC. */
record StoryCalendar(LocalDate incidentDay) {
    private static final LocalTime STORY_ENDS = LocalTime.of(13, 45);

    /** Puts the incident on the latest day on which the whole story has already happened. */
    static StoryCalendar endingBefore(Instant now) {
        OffsetDateTime utc = now.atOffset(ZoneOffset.UTC);
        return new StoryCalendar(utc.toLocalDate().minusDays(utc.toLocalTime().isBefore(STORY_ENDS) ? 1 : 0));
    }

    LocalDate day(int daysAgo) {
        return incidentDay.minusDays(daysAgo);
    }

    Instant at(int daysAgo, String time) {
        return day(daysAgo).atTime(LocalTime.parse(time)).toInstant(ZoneOffset.UTC);
    }

    Instant tablesCreated() {
        return at(OrderBook.DAYS, "23:30");
    }
}
