package io.driftscope.engine.sql;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.dialect.SqlDialect;
import io.driftscope.engine.sql.expression.Casts;
import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.engine.sql.expression.Literals;
import io.driftscope.table.Scd2Columns;
import io.driftscope.task.UserException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What {@link Scd2Columns} means, in an engine's SQL. */
public final class ValiditySql {
    private final SqlDialect dialect;
    private final TableName table;
    private final Scd2Columns columns;

    public ValiditySql(SqlDialect dialect, TableName table, Scd2Columns columns) {
        requireTimestamps(dialect, columns);
        this.dialect = dialect;
        this.table = table;
        this.columns = columns;
    }

    /** Refuses a history table whose validity columns are neither dates nor timestamps. */
    static void requireTimestamps(SqlDialect dialect, Scd2Columns columns) {
        columns.encoded().ifPresent(time -> {
            throw new UserException(
                    "Cannot write this query for " + dialect.label() + ": " + time.name()
                            + " holds its times as text or as numbers, which an engine may read differently.",
                    "Run it locally, or on a table in which that column is a timestamp.");
        });
    }

    /** A top-level column of the table. */
    public String column(String name) {
        return table.columnSql(dialect, name);
    }

    /** The first moment at which a version no longer holds; NULL while it is open. */
    public String end() {
        String to = column(columns.to().name());
        return "CASE WHEN " + to + " < " + literal(columns.to(), Scd2Columns.FAR_FUTURE, Duration.ZERO)
                + columns.openMarker()
                        .filter(marker -> marker.isBefore(Scd2Columns.FAR_FUTURE))
                        .map(marker -> " AND " + to + " <> " + literal(columns.to(), marker, Duration.ZERO))
                        .orElse("")
                + " THEN " + shifted(to) + " END";
    }

    private String shifted(String to) {
        Duration step = columns.endsEarlyBy();
        return TimeUnit.MICROSECONDS.convert(step) == 0 ? to : dialect.plus(to, step);
    }

    public Optional<String> isTombstone() {
        return columns.deleted()
                .map(name -> "lower(trim(coalesce(CAST(" + column(name) + " AS "
                        + dialect.typeName(Casts.TEXT) + "), ''))) IN ("
                        + Scd2Columns.TRUE_WORDS.stream().map(dialect::string).collect(joining(", ")) + ")");
    }

    /** The conditions under which a row is a live one at an instant. The columns stay bare, so the engine can prune. */
    List<Fragment> validAt(Instant time) {
        String to = column(columns.to().name());
        Stream<String> open = Stream.concat(
                columns
                        .openMarker()
                        .filter(marker -> !marker.isAfter(time))
                        .map(marker -> to + " = " + literal(columns.to(), marker, Duration.ZERO))
                        .stream(),
                time.isBefore(Scd2Columns.FAR_FUTURE)
                        ? Stream.empty()
                        : Stream.of(to + " >= " + literal(columns.to(), Scd2Columns.FAR_FUTURE, Duration.ZERO)));
        List<Fragment> conditions = new ArrayList<>(List.of(
                new Fragment(
                        column(columns.from().name()) + " <= " + literal(columns.from(), time, Duration.ZERO),
                        Fragment.Binding.COMPARISON),
                new Fragment(
                        Stream.concat(
                                        Stream.of(
                                                to + " IS NULL",
                                                to + " > " + literal(columns.to(), time, columns.endsEarlyBy())),
                                        open)
                                .collect(joining(" OR ")),
                        Fragment.Binding.OR)));
        isTombstone().ifPresent(test -> conditions.add(new Fragment("NOT (" + test + ")", Fragment.Binding.NOT)));
        return conditions;
    }

    private String literal(Scd2Columns.Time column, Instant time, Duration earlier) {
        boolean zoned = column.kind() == Scd2Columns.Kind.INSTANT;
        LocalDateTime wall = LocalDateTime.ofInstant(
                        time.truncatedTo(ChronoUnit.MICROS), zoned ? ZoneOffset.UTC : columns.zone())
                .minus(earlier);
        String type = switch (column.kind()) {
            case DATE -> "DATE";
            case LOCAL_TIME -> "TIMESTAMP";
            case INSTANT -> "TIMESTAMP WITH TIME ZONE";
            case ENCODED -> throw new IllegalStateException("The constructor refuses " + column.name());
        };
        return Literals.of(dialect, new SqlType(type), ValueText.wallClock(wall) + (zoned ? "+00" : ""))
                .sql();
    }
}
