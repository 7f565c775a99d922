package io.driftscope.findings.profile;

import io.driftscope.findings.DayRange;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Covers some days with a few ranges, so that one stray day does not make us read all the files in between. */
public final class DayRanges {
    /** Each range costs a pass over the list of files. */
    private static final int MAX_RANGES = 4;

    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private DayRanges() {}

    /** Whether a day has a year of four digits, and so can be written as a date that every reader takes. */
    public static boolean isOrdinary(long day) {
        return FIRST_DAY <= day && day <= LAST_DAY;
    }

    /**
     * Splits the days at their widest gaps.
     *
     * @param days counted from 1970-01-01, in ascending order
     */
    public static List<DayRange> covering(List<Long> days) {
        List<Integer> starts = Stream.concat(
                        Stream.of(0),
                        IntStream.range(1, days.size())
                                .filter(index -> days.get(index) - days.get(index - 1) > 1)
                                .boxed()
                                .sorted(Comparator.comparingLong(index -> days.get(index - 1) - days.get(index)))
                                .limit(MAX_RANGES - 1))
                .sorted()
                .toList();
        return IntStream.range(0, days.isEmpty() ? 0 : starts.size())
                .mapToObj(index -> DayRange.ofEpochDays(
                        days.get(starts.get(index)),
                        days.get((index + 1 < starts.size() ? starts.get(index + 1) : days.size()) - 1)))
                .toList();
    }
}
