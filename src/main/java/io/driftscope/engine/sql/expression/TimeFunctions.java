package io.driftscope.engine.sql.expression;

import static java.util.Objects.requireNonNullElse;

import io.driftscope.engine.sql.Dialect;
import io.driftscope.question.Expression;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions on dates and timestamps. An instant is first turned into the time on a clock in the question's zone. */
record TimeFunctions(Translator translator) {
    private static final Pattern INTERVAL = Pattern.compile(
            "(?:(-?\\d+) years? ?)?(?:(-?\\d+) months? ?)?(?:(-?\\d+) days? ?)?(?:(-?)(\\d+):(\\d\\d):(\\d\\d))?");
    private static final Set<String> UNITS =
            Set.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");
    private static final Map<String, List<String>> FORMAT_CODES = Map.of(
            "%Y",
            List.of("yyyy", "%Y", "YYYY"),
            "%m",
            List.of("MM", "%m", "MM"),
            "%d",
            List.of("dd", "%d", "DD"),
            "%H",
            List.of("HH", "%H", "HH24"),
            "%M",
            List.of("mm", "%i", "MI"),
            "%S",
            List.of("ss", "%s", "SS"),
            "%b",
            List.of("MMM", "%b", "MON"),
            "%B",
            List.of("MMMM", "%M", "MMMM"),
            "%a",
            List.of("EEE", "%a", "DY"));

    Optional<Fragment> write(Expression.Call call) {
        List<Expression> arguments = call.arguments();
        if (arguments.stream().noneMatch(value -> family(value).isTemporal())) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (call.name() + "/" + arguments.size()) {
                    case "date/1" -> translator.as(arguments.get(0), Casts.DATE);
                    case "date_part/2", "datepart/2" -> part(unit(call), arguments.get(1));
                    case "date_trunc/2", "datetrunc/2" -> truncated(unit(call), call);
                    case "date_diff/3", "datediff/3" -> difference(unit(call), arguments.get(1), arguments.get(2));
                    case "strftime/2" ->
                        family(arguments.get(0)).isTemporal()
                                ? formatted(arguments.get(0), translator.constant(call, 1))
                                : null;
                    case "monthname/1" -> formatted(arguments.get(0), "%B");
                    case "last_day/1" ->
                        Fragment.of(
                                dialect().pick("last_day($0)", "last_day_of_month($0)", "last_day($0)"),
                                date(arguments.get(0)));
                    case "timezone/2" ->
                        family(arguments.get(1)) == TypeFamily.INSTANT
                                ? translator
                                        .casts()
                                        .wallClock(translator.write(arguments.get(1)), translator.constant(call, 0))
                                : translator.casts().instant(wall(arguments.get(1)), translator.constant(call, 0));
                    case "+/2" -> shifted(call, family(arguments.get(0)).isTemporal() ? 0 : 1, 1);
                    case "-/2" ->
                        family(arguments.get(0)) == TypeFamily.DATE && family(arguments.get(1)) == TypeFamily.DATE
                                ? difference("day", arguments.get(1), arguments.get(0))
                                : shifted(call, 0, -1);
                    default -> arguments.size() == 1 ? part(call.name(), arguments.get(0)) : null;
                });
    }

    private @Nullable Fragment part(String unit, Expression value) {
        String isoDay = dialect().pick("weekday($0) + 1", "day_of_week($0)", "dayofweekiso($0)");
        String template = switch (unit) {
            case "year", "quarter", "month", "day", "hour", "minute", "second" -> unit + "($0)";
            case "dayofmonth" -> "day($0)";
            case "week", "weekofyear" -> dialect().pick("weekofyear($0)", "week($0)", "weekiso($0)");
            case "isoyear" -> dialect().pick("extract(YEAROFWEEK FROM $0)", "year_of_week($0)", "yearofweekiso($0)");
            case "dayofyear", "doy" -> dialect().pick("dayofyear($0)", "day_of_year($0)", "dayofyear($0)");
            case "isodow" -> isoDay;
            case "dayofweek", "weekday", "dow" -> dialect().pick("dayofweek($0) - 1", isoDay + " % 7", isoDay + " % 7");
            default -> null;
        };
        return template == null
                ? null
                : Fragment.of(
                        template,
                        family(value) == TypeFamily.DATE && !isOfClock(unit) ? translator.write(value) : wall(value));
    }

    private @Nullable Fragment truncated(String unit, Expression.Call call) {
        if (!UNITS.contains(unit)) {
            return null;
        }
        Expression value = call.arguments().get(1);
        if (family(value) == TypeFamily.INSTANT && isOfClock(unit)) {
            // Going back from the instant keeps apart the two hours that share a clock time in autumn.
            String seconds =
                    unit.equals("hour") ? "minute($0) * 60 + second($0)" : unit.equals("minute") ? "second($0)" : "0";
            return add(
                    "second",
                    Fragment.of("-(" + seconds + ")", wall(value)),
                    Fragment.of("date_trunc('second', $0)", translator.write(value)));
        }
        Fragment start = truncated(unit, wall(value));
        return translator
                .casts()
                .convert(start, Casts.TIMESTAMP, translator.typing().typeOf(call), false);
    }

    /** Spark's date_trunc passes through the session's zone, and Snowflake's weeks start where the session says. */
    private Fragment truncated(String unit, Fragment wall) {
        String standard = "date_trunc('" + unit + "', $0)";
        String spark = isOfClock(unit)
                ? "make_timestamp_ntz(year($0), month($0), day($0), hour($0), "
                        + (unit.equals("hour") ? "0" : "minute($0)") + ", "
                        + (unit.equals("second") ? "second($0))" : "0)")
                : "CAST(" + (unit.equals("day") ? "CAST($0 AS DATE)" : "trunc(CAST($0 AS DATE), '" + unit + "')")
                        + " AS TIMESTAMP_NTZ)";
        return Fragment.of(
                dialect()
                        .pick(
                                spark,
                                standard,
                                unit.equals("week")
                                        ? "dateadd(day, 1 - dayofweekiso($0), date_trunc('day', $0))"
                                        : standard),
                wall);
    }

    /** DuckDB counts the boundaries that are crossed. */
    private @Nullable Fragment difference(String unit, Expression from, Expression to) {
        return switch (unit) {
            case "day" ->
                Fragment.of(
                        dialect().pick("datediff($1, $0)", "date_diff('day', $0, $1)", "datediff(day, $0, $1)"),
                        date(from),
                        date(to));
            case "month" -> Fragment.of("12 * (year($1) - year($0)) + month($1) - month($0)", date(from), date(to));
            case "year" -> Fragment.of("year($1) - year($0)", date(from), date(to));
            default -> null;
        };
    }

    private @Nullable Fragment formatted(Expression value, String format) {
        StringBuilder own = new StringBuilder();
        for (MatchResult piece : Pattern.compile("%.|.", Pattern.DOTALL)
                .matcher(format)
                .results()
                .toList()) {
            List<String> codes = FORMAT_CODES.get(piece.group());
            if (codes == null && !piece.group().matches("[-/:., ]")) {
                throw new Untranslatable("the format " + piece.group() + " in strftime()");
            }
            own.append(codes == null ? piece.group() : codes.get(dialect().pick(0, 1, 2)));
        }
        // Trino would round to milliseconds first, which can reach the next day.
        return Fragment.of(
                dialect()
                        .pick("date_format($0, $1)", "date_format(date_trunc('second', $0), $1)", "to_varchar($0, $1)"),
                wall(value),
                Fragment.atom(dialect().string(own.toString())));
    }

    private @Nullable Fragment shifted(Expression.Call call, int position, int sign) {
        Expression value = call.arguments().get(position);
        Expression amount = call.arguments().get(1 - position);
        if (family(amount) == TypeFamily.INTEGER) {
            Fragment days = sign < 0 ? Fragment.of("-#0", translator.write(amount)) : translator.write(amount);
            return dialect() == Dialect.SPARK
                    ? Fragment.of("date_add($0, $1)", translator.write(value), days)
                    : add("day", days, translator.write(value));
        }
        Matcher parts =
                INTERVAL.matcher(family(amount) == TypeFamily.INTERVAL ? translator.constant(call, 1 - position) : "?");
        if (!parts.matches()) {
            return null;
        }
        IntToLongFunction number = group -> sign * Long.parseLong(requireNonNullElse(parts.group(group), "0"));
        long months = (12 * number.applyAsLong(1)) + number.applyAsLong(2);
        long days = number.applyAsLong(3);
        long seconds = ("-".equals(parts.group(4)) ? -1 : 1)
                * ((3600 * number.applyAsLong(5)) + (60 * number.applyAsLong(6)) + number.applyAsLong(7));
        Fragment byCalendar = months == 0 && days == 0 && family(value) == TypeFamily.INSTANT
                ? translator.write(value)
                : translator
                        .casts()
                        .convert(
                                add("day", days, add("month", months, wall(value))),
                                Casts.TIMESTAMP,
                                translator.typing().typeOf(call),
                                false);
        return add("second", seconds, byCalendar);
    }

    private Fragment add(String unit, long amount, Fragment value) {
        return amount == 0 ? value : add(unit, Fragment.atom(Long.toString(amount)), value);
    }

    private Fragment add(String unit, Fragment amount, Fragment value) {
        String spark =
                unit.equals("second") ? "(#1 + make_dt_interval(0, 0, 0, $0))" : "timestampadd(" + unit + ", $0, $1)";
        return Fragment.of(
                dialect().pick(spark, "date_add('" + unit + "', $0, $1)", "dateadd(" + unit + ", $0, $1)"),
                amount,
                value);
    }

    private String unit(Expression.Call call) {
        return translator.constant(call, 0).toLowerCase(Locale.ROOT).replaceFirst("s$", "");
    }

    private static boolean isOfClock(String unit) {
        return unit.equals("hour") || unit.equals("minute") || unit.equals("second");
    }

    private Fragment wall(Expression value) {
        return translator.like(value, Casts.TIMESTAMP);
    }

    private Fragment date(Expression value) {
        return translator.like(value, Casts.DATE);
    }

    private TypeFamily family(Expression value) {
        return translator.typing().familyOf(value);
    }

    private Dialect dialect() {
        return translator.dialect();
    }
}
