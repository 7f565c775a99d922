package io.driftscope.engine.sql;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.engine.sql.expression.Literals;
import io.driftscope.table.Scd2Columns;
import io.driftscope.task.UserException;
import java.math.BigDecimal;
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
    private final Dialect dialect;
    private final TableName table;
    private final Scd2Columns columns;

    public ValiditySql(Dialect dialect, TableName table, Scd2Columns columns) {
        columns.encoded().ifPresent(time -> {
            throw new UserException(
                    "Cannot write this query for " + dialect.label() + ": " + time.name()
                            + " holds its times as text or as numbers, which an engine may read differently.",
                    "Run it locally, or on a table in which that column is a timestamp.");
        });
        this.dialect = dialect;
        this.table = table;
        this.columns = columns;
    }

    /** A top-level column of the table. */
    public String column(String name) {
        return (dialect == Dialect.SNOWFLAKE && table.keepsLetterCase())
                ? dialect.quoted(name)
                : dialect.identifier(name);
    }

    /** One line of comment, which no text can break out of. */
    public static String comment(String text) {
        return Dialect.comment(text);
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
        long micros = TimeUnit.MICROSECONDS.convert(step);
        if (micros == 0) {
            return to;
        }
        if (dialect == Dialect.SNOWFLAKE) {
            return "DATEADD(microsecond, " + micros + ", " + to + ")";
        }
        if (step.equals(Duration.ofDays(step.toDays()))) {
            return to + " + INTERVAL '" + step.toDays() + "' DAY";
        }
        if (dialect.isTrinoLike() && micros % 1000 != 0) {
            throw new UserException(
                    dialect.label() + " cannot add less than a millisecond to a time.",
                    "Write this query for Spark or Snowflake.");
        }
        return to + " + INTERVAL '"
                + BigDecimal.valueOf(micros, 6).stripTrailingZeros().toPlainString() + "' SECOND";
    }

    public Optional<String> isTombstone() {
        return columns.deleted()
                .map(name -> "lower(trim(coalesce(CAST(" + column(name) + " AS "
                        + dialect.pick("STRING", "VARCHAR", "VARCHAR") + "), ''))) IN ("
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
