package io.driftscope.findings;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** Event days, with both ends included. */
public record DayRange(LocalDate first, LocalDate last) {
    public static DayRange ofEpochDays(long first, long last) {
        return new DayRange(LocalDate.ofEpochDay(first), LocalDate.ofEpochDay(last));
    }

    public long length() {
        return ChronoUnit.DAYS.between(first, last) + 1;
    }

    public boolean contains(LocalDate day) {
        return !day.isBefore(first) && !day.isAfter(last);
    }

    public DayRange span(DayRange other) {
        return new DayRange(
                first.isBefore(other.first) ? first : other.first, last.isAfter(other.last) ? last : other.last);
    }
}
