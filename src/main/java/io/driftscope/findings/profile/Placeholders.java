package io.driftscope.findings.profile;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** The values that pipelines write when they have none. */
public final class Placeholders {
    private static final List<String> TEXTS = List.of(
            "",
            "0",
            "-1",
            "?",
            "-",
            "--",
            "n/a",
            "na",
            "#n/a",
            "none",
            "null",
            "nan",
            "undefined",
            "missing",
            "default",
            "unknown",
            "(unknown)",
            "<unknown>",
            "unspecified",
            "not set",
            "(not set)",
            "(none)",
            "tbd");
    private static final List<String> NUMBERS =
            List.of("0", "-1", "-99", "999", "-999", "9999", "-9999", "99999", "999999");
    private static final List<String> DAYS =
            List.of("1970-01-01", "1969-12-31", "1900-01-01", "1899-12-30", "0001-01-01", "9999-12-31");

    private Placeholders() {}

    public static boolean isNumber(double value) {
        return value == Math.rint(value) && NUMBERS.contains(Long.toString((long) value));
    }

    /** SQL for whether a value of the column is one. */
    public static String test(TableColumn column, String value) {
        if (column.type().isText()) {
            int longest = TEXTS.stream().mapToInt(String::length).max().orElseThrow();
            return "CASE WHEN strlen(" + value + ") <= " + longest + " THEN "
                    + isAmong("lower(" + value + ")", TEXTS.stream().map(Sql::string)) + " END";
        } else if (column.isNumber()) {
            Stream<String> numbers = Stream.concat(NUMBERS.stream(), Stream.of("nan"))
                    .map(number -> Sql.cast(Sql.string(number), "DOUBLE"));
            return isAmong(Sql.cast(value, "DOUBLE"), numbers);
        } else if (column.isTime()) {
            return isAmong(
                    "floor(epoch_ms(" + value + ") / 86400000)",
                    DAYS.stream().map(day -> Long.toString(LocalDate.parse(day).toEpochDay())));
        }
        return "false";
    }

    /** DuckDB makes a join of each long IN list, and hundreds of those take long to plan. */
    private static String isAmong(String value, Stream<String> literals) {
        return literals.collect(joining(", ", "list_contains([", "], " + value + ")"));
    }
}
