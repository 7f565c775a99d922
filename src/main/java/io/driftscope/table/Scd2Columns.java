package io.driftscope.table;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The columns that say when each row of a history (SCD-2) table was valid. All names are top-level columns, spelled
 * exactly.
 *
 * @param key the columns that identify an entity; empty if nobody has named them
 * @param deleted marks a tombstone, which is not a live row
 * @param bookkeeping further columns that describe the version and not the entity
 * @param openMarker an end that means "still open", besides NULL and any time from {@link #FAR_FUTURE} on
 * @param endsEarlyBy how long before its successor's start a version's recorded end lies; zero in dbt
 * @param zone the zone of dates and of timestamps that have none
 */
public record Scd2Columns(
        List<String> key,
        Time from,
        Time to,
        Optional<String> deleted,
        Optional<String> versionId,
        Optional<String> updatedAt,
        List<String> bookkeeping,
        Optional<Instant> openMarker,
        Duration endsEarlyBy,
        ZoneId zone) {
    public static final Instant FAR_FUTURE = Instant.parse("2050-01-01T00:00:00Z");

    /** What the deleted column holds in a tombstone, as text in lower case. */
    public static final List<String> TRUE_WORDS = List.of("true", "t", "1", "y", "yes");

    public enum Kind {
        DATE,
        LOCAL_TIME,
        INSTANT,
        /** Text or a number, which {@link EncodedTime} reads. */
        ENCODED
    }

    public record Time(String name, Kind kind) {}

    /** How a query fails on a value that is not a valid time. */
    private enum Refusal {
        MESSAGE,
        /** For a question's SQL, which may not call {@code error()}. */
        FAILED_CAST;

        String sql(Time column, String text) {
            String holds = Sql.string(column.name() + " holds '") + " || left(" + text + ", 80) || ";
            return this == MESSAGE
                    ? "error(" + holds + Sql.string("', which cannot be read as a time. " + EncodedTime.FORMS) + ")"
                    : "epoch_us(CAST(" + holds + Sql.string("'") + " AS TIMESTAMP))";
        }
    }

    /** The columns that say nothing about the entity, and so are left out when its rows are compared. */
    public List<String> metaColumns() {
        return Stream.of(
                        Stream.of(from.name(), to.name()),
                        deleted.stream(),
                        versionId.stream(),
                        updatedAt.stream(),
                        bookkeeping.stream())
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    /** The columns that decide whether a row is valid: start, end and, if there is one, the tombstone's mark. */
    public List<String> validityColumns() {
        return Stream.concat(Stream.of(from.name(), to.name()), deleted.stream())
                .toList();
    }

    public Scd2Columns withKey(List<String> columns) {
        return new Scd2Columns(
                columns, from, to, deleted, versionId, updatedAt, bookkeeping, openMarker, endsEarlyBy, zone);
    }

    /** DuckDB's SQL for a version's start, in microseconds since 1970. */
    public String startMicros(String fromSql) {
        return startMicros(fromSql, Refusal.MESSAGE);
    }

    private String startMicros(String fromSql, Refusal refusal) {
        return micros(fromSql, from, 0, refusal);
    }

    /** DuckDB's SQL for the first microsecond at which a version is no longer valid; NULL while it is open. */
    public String endMicros(String toSql) {
        return endMicros(toSql, Refusal.MESSAGE);
    }

    private String endMicros(String toSql, Refusal refusal) {
        long shift = TimeUnit.MICROSECONDS.convert(endsEarlyBy);
        UnaryOperator<String> ifClosed = end -> "CASE WHEN " + end + " < " + micros(FAR_FUTURE)
                + openMarker
                        .map(marker -> " AND " + end + " <> " + micros(marker))
                        .orElse("")
                + " THEN " + (shift == 0 ? end : micros(toSql, to, shift, refusal)) + " END";
        String end = micros(toSql, to, 0, refusal);
        return to.kind() == Kind.ENCODED ? EncodedTime.using(end, "_time_end", ifClosed) : ifClosed.apply(end);
    }

    /** The validity column that holds text or numbers, if either does. */
    public Optional<Time> encoded() {
        return Stream.of(from, to).filter(time -> time.kind() == Kind.ENCODED).findFirst();
    }

    public static String isTombstone(String deletedSql) {
        return "coalesce(lower(trim(CAST(" + deletedSql + " AS VARCHAR))) IN ("
                + TRUE_WORDS.stream().map(Sql::string).collect(joining(", ")) + "), false)";
    }

    /**
     * DuckDB's SQL for whether a row is a live one at a time, whatever the session's zone.
     *
     * @param columns SQL for each of {@link #validityColumns()}
     * @param atMicros SQL for the time, in microseconds since 1970
     */
    public String isValidAt(List<String> columns, String atMicros) {
        return isValidAt(columns, atMicros, Refusal.MESSAGE);
    }

    private String isValidAt(List<String> columns, String atMicros, Refusal refusal) {
        String started = startMicros(columns.get(0), refusal) + " <= " + atMicros;
        String lasts = "coalesce(" + endMicros(columns.get(1), refusal) + ", " + Long.MAX_VALUE + ") > " + atMicros;
        // AND may skip a side, and whether a bad value is refused would then depend on the time that was asked for.
        String both = encoded().isPresent() && refusal == Refusal.MESSAGE
                ? Sql.cast(started, "INTEGER") + " + " + Sql.cast(lasts, "INTEGER") + " = 2"
                : started + " AND " + lasts;
        return "(" + both + (deleted.isPresent() ? " AND NOT " + isTombstone(columns.get(2)) : "") + ")";
    }

    /**
     * Like {@link #isValidAt}, but limited to the SQL that a question allows. It has no OR, so a join on it stays a
     * hash join.
     */
    public String isValidInQuestion(List<String> columns, String atMicros) {
        return isValidAt(columns, atMicros, Refusal.FAILED_CAST);
    }

    /** DuckDB's SQL for a value of this column, in microseconds since 1970. */
    public String micros(String sql, Time column) {
        return micros(sql, column, 0, Refusal.MESSAGE);
    }

    private String micros(String sql, Time column, long shift, Refusal refusal) {
        return switch (column.kind()) {
            case INSTANT -> "epoch_us(" + sql + ")" + (shift == 0 ? "" : " + " + shift);
            case LOCAL_TIME -> localMicros(shifted(sql, shift));
            case DATE -> dayMicros(shifted(sql, shift));
            // Some tables end an open version with 0, and some mean 1970 by it.
            case ENCODED ->
                EncodedTime.micros(
                        sql,
                        wall -> dayMicros(shifted(wall, shift)),
                        shift,
                        !column.equals(to) || openMarker.equals(Optional.of(Instant.EPOCH)),
                        text -> refusal.sql(column, text));
        };
    }

    /** A day is added on the wall clock, where it need not have 24 hours. */
    private static String shifted(String sql, long shift) {
        return Sql.cast(sql, "TIMESTAMP") + (shift == 0 ? "" : " + to_microseconds(" + shift + ")");
    }

    private String localMicros(String wallClock) {
        return zone.normalized() instanceof ZoneOffset offset
                ? "(epoch_us(" + wallClock + ") - " + (offset.getTotalSeconds() * 1_000_000L) + ")"
                : "epoch_us(timezone(" + Sql.string(zone.getId()) + ", " + wallClock + "))";
    }

    /** Where midnight comes twice DuckDB takes the second, but a day starts at the first: just after the day before. */
    private String dayMicros(String wallClock) {
        return zone.normalized() instanceof ZoneOffset
                ? localMicros(wallClock)
                : "least(" + localMicros(wallClock) + ", " + localMicros(wallClock + " - to_microseconds(1)") + " + 1)";
    }

    public static long micros(Instant time) {
        return (time.getEpochSecond() * 1_000_000) + (time.getNano() / 1000);
    }
}
