package io.driftscope.catalog;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * How a history (SCD-2) table says when each of its rows held. All names are top-level columns, spelled exactly.
 *
 * @param key the columns that tell one entity from another; empty if nobody has named them
 * @param deleted marks a tombstone, which is no live row
 * @param bookkeeping further columns that describe the version and not the entity
 * @param openMarker an end that means "still open", besides NULL and any time from {@link #FAR_FUTURE} on
 * @param endsEarlyBy how long before its successor's start a version's recorded end lies; zero in dbt
 * @param zone the zone of dates and of timestamps that have none
 */
public record HistoryColumns(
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
        INSTANT
    }

    public record Time(String name, Kind kind) {}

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

    public HistoryColumns withKey(List<String> columns) {
        return new HistoryColumns(
                columns, from, to, deleted, versionId, updatedAt, bookkeeping, openMarker, endsEarlyBy, zone);
    }

    /** DuckDB's SQL for a version's start, in microseconds since 1970. */
    public String startMicros(String fromSql) {
        return micros(fromSql, from.kind());
    }

    /** The same for the first moment at which it no longer holds; NULL while it is open. */
    public String endMicros(String toSql) {
        String end = micros(toSql, to.kind());
        return "CASE WHEN " + end + " < " + micros(FAR_FUTURE)
                + openMarker
                        .map(marker -> " AND " + end + " <> " + micros(marker))
                        .orElse("")
                + " THEN " + shiftedEnd(toSql) + " END";
    }

    /** A day is added on the wall clock, where it need not have 24 hours. */
    private String shiftedEnd(String toSql) {
        long step = TimeUnit.MICROSECONDS.convert(endsEarlyBy);
        if (step == 0) {
            return micros(toSql, to.kind());
        }
        return to.kind() == Kind.INSTANT
                ? micros(toSql, to.kind()) + " + " + step
                : micros(Sql.cast(toSql, "TIMESTAMP") + " + to_microseconds(" + step + ")", to.kind());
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
        return "(" + startMicros(columns.get(0)) + " <= " + atMicros + " AND coalesce(" + endMicros(columns.get(1))
                + " > " + atMicros + ", true)" + (deleted.isPresent() ? " AND NOT " + isTombstone(columns.get(2)) : "")
                + ")";
    }

    /** DuckDB's SQL for a value of this kind, in microseconds since 1970. */
    public String micros(String sql, Kind kind) {
        if (kind == Kind.INSTANT) {
            return "epoch_us(" + sql + ")";
        }
        String local = Sql.cast(sql, "TIMESTAMP");
        return zone.normalized() instanceof ZoneOffset offset
                ? "(epoch_us(" + local + ") - " + (offset.getTotalSeconds() * 1_000_000L) + ")"
                : "epoch_us(timezone(" + Sql.string(zone.getId()) + ", " + local + "))";
    }

    public static long micros(Instant time) {
        return (time.getEpochSecond() * 1_000_000) + (time.getNano() / 1000);
    }
}
