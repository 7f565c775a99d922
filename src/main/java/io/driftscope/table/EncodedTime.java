package io.driftscope.table;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * DuckDB's SQL for reading a time out of text or a number. Each value is read by its own form, so a column may mix
 * them. A form that could mean two times, such as 01/02/2026, is not read at all.
 */
final class EncodedTime {
    static final String FORMS = "Times are read from ISO 8601 text, dates with the year first or the month in words,"
            + " yyyymmdd, and epoch seconds, milliseconds, microseconds or nanoseconds.";

    private static final String DAY = "\\d{4}[-/]\\d\\d?[-/]\\d\\d?";
    private static final String CLOCK = "[T ]\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?";
    /** Abbreviations other than these are left out, as CST and IST each stand for several zones. */
    private static final String ZONE =
            " ?(Z|UTC|GMT|[+-]\\d\\d(:?\\d\\d)?( [A-Z]{3,5})?)(\\[[\\w/+-]+\\])?| [A-Z][a-z]+/[\\w/+-]+";

    private static final String WRITTEN_OUT = Stream.of(
                    "%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%d.%m.%Y", "%Y.%m.%d")
            .flatMap(day ->
                    Stream.of(day, day + " %H:%M", day + " %H:%M:%S", day + " %H:%M:%S.%f", day + " %I:%M:%S %p"))
            .map(Sql::string)
            .collect(joining(", ", "[", "]"));

    /** The open-end markers that are not dates: a run of nines, the largest int and long, and PostgreSQL's infinity. */
    private static final String NEVER = "(9{8,19}|2147483647|9223372036854775807)(\\.0+)?|(?i:infinity)";

    /**
     * The epoch seconds that are read: 1973 to 2286, and the years 2999, 3000 and 9999, which mark open ends. A
     * number's size tells its unit. Only the marker years overlap with a finer unit, and they come first.
     */
    private static final List<Range> SECONDS = List.of(
            new Range(100_000_000L, 9_999_999_999L),
            new Range(32_472_057_600L, 32_535_302_400L),
            new Range(253_370_678_400L, 253_402_387_200L));

    /** In 1979, and above any time in microseconds. */
    private static final long MIN_NANOS = 300_000_000_000_000_000L;

    private record Range(long first, long last) {}

    private final String text;

    private EncodedTime(String text) {
        this.text = text;
    }

    /** SQL that works a value out once and uses it many times. DuckDB shares no work between the branches of a CASE. */
    static String using(String value, String name, UnaryOperator<String> body) {
        return "list_transform([" + value + "], lambda " + name + ": " + body.apply(name) + ")[1]";
    }

    /**
     * Microseconds since 1970, or NULL for NULL and for empty text.
     *
     * @param local turns a wall-clock TIMESTAMP into microseconds
     * @param shift microseconds to add to an instant; {@code local} adds them on the wall clock
     * @param readsZero whether 0 is the epoch
     * @param refusal gives SQL that fails, from SQL for the value's text
     */
    static String micros(
            String sql, UnaryOperator<String> local, long shift, boolean readsZero, UnaryOperator<String> refusal) {
        return using("trim(CAST(" + sql + " AS VARCHAR))", "_time_text", text -> {
            EncodedTime time = new EncodedTime(text);
            return "CASE WHEN " + text + " <> '' THEN coalesce(" + local.apply(time.wallClock()) + ", "
                    + time.instant(readsZero) + " + " + shift + ", " + refusal.apply(text) + ") END";
        });
    }

    private String wallClock() {
        return "CASE"
                + when(DAY + "(" + CLOCK + ")?", "TRY_CAST(" + text + " AS TIMESTAMP)")
                + when(NEVER, "TIMESTAMP '9999-12-31'")
                + when("\\d{8}(\\.0+)?", parsed(whole(), "%Y%m%d"))
                + when("(19|2\\d|99)\\d{12}(\\.0+)?", parsed(whole(), "%Y%m%d%H%M%S"))
                + when("\\d{8}T\\d{6}", parsed(text, "%Y%m%dT%H%M%S"))
                + when(
                        "(\\d\\d?[-. ]\\w+[-. ]|[A-Za-z]+ \\d\\d?,? )\\d{4}( .*)?|\\d{4}\\.\\d\\d?\\.\\d\\d?( .*)?",
                        "try_strptime(" + text + ", " + WRITTEN_OUT + ")")
                + " END";
    }

    private String instant(boolean readsZero) {
        // DuckDB wants seconds before a zone, no space before an offset, and nothing after it.
        String withSeconds = replaced(text, "^([^:]+:\\d\\d)([^:\\d])", "\\1:00\\2");
        String bare = replaced(withSeconds, " ?(Z|[+-]\\d\\d(:?\\d\\d)?)( [A-Z]{3,5})?(\\[.*)?$", "\\1");
        String iso = replaced(bare, " ?(UTC|GMT)$", "Z");
        return "CASE"
                + when(DAY + CLOCK + "(" + ZONE + ")", "epoch_us(TRY_CAST(" + iso + " AS TIMESTAMPTZ))")
                + when("\\d{8}T\\d{6}Z", "epoch_us(" + parsed(text, "%Y%m%dT%H%M%SZ") + ")")
                + (readsZero ? when("0(\\.0+)?", "0") : "")
                // As seconds, yyyymmddhh would be a time from 2033 on.
                + when("(199|20\\d)\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])([01]\\d|2[0-3])", "NULL")
                + when("\\d{9,19}(\\.\\d+)?", epoch())
                + " END";
    }

    private String epoch() {
        String number = "TRY_CAST(" + whole() + " AS BIGINT)";
        String fraction = "CAST(rpad(split_part(" + text + ", '.', 2), 6, '0') AS BIGINT)";
        return "CASE WHEN " + inRange(number, 1) + " THEN " + number + " * 1000000 + " + fraction
                + " WHEN " + inRange(number, 1_000) + " THEN " + number + " * 1000 + " + fraction + " // 1000"
                + " WHEN " + inRange(number, 1_000_000) + " THEN " + number
                + " WHEN " + number + " >= " + MIN_NANOS + " THEN " + number + " // 1000 END";
    }

    private static String inRange(String number, long perSecond) {
        return SECONDS.stream()
                .map(range -> number + " BETWEEN " + (range.first() * perSecond) + " AND " + (range.last() * perSecond))
                .collect(joining(" OR "));
    }

    private String whole() {
        return "split_part(" + text + ", '.', 1)";
    }

    private String when(String form, String value) {
        return " WHEN regexp_full_match(" + text + ", " + Sql.string(form) + ") THEN " + value;
    }

    private static String parsed(String sql, String format) {
        return "try_strptime(" + sql + ", " + Sql.string(format) + ")";
    }

    private static String replaced(String sql, String form, String with) {
        return "regexp_replace(" + sql + ", " + Sql.string(form) + ", " + Sql.string(with) + ")";
    }
}
