package io.driftscope.engine.sql.expression;

import static java.util.Objects.requireNonNullElse;

import io.driftscope.engine.dialect.SqlDialect;
import io.driftscope.engine.dialect.SqlFunction;
import io.driftscope.question.Expression;
import java.util.List;
import java.util.Locale;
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
                    case "last_day/1" -> translator.call(SqlFunction.LAST_DAY, date(arguments.get(0)));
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
        String template = switch (unit) {
            case "year", "quarter", "month", "day", "hour", "minute", "second" ->
                dialect().extract(unit);
            case "dayofmonth" -> dialect().extract("day");
            case "week", "weekofyear" -> dialect().template(SqlFunction.ISO_WEEK);
            case "isoyear" -> dialect().template(SqlFunction.ISO_YEAR);
            case "dayofyear", "doy" -> dialect().template(SqlFunction.DAY_OF_YEAR);
            case "isodow" -> dialect().template(SqlFunction.ISO_DAY_OF_WEEK);
            case "dayofweek", "weekday", "dow" -> dialect().template(SqlFunction.DAY_OF_WEEK);
            default -> null;
        };
        return template == null
                ? null
                : Fragment.of(
                        template,
                        family(value) == TypeFamily.DATE && !isTimeOfDay(unit) ? translator.write(value) : wall(value));
    }

    private @Nullable Fragment truncated(String unit, Expression.Call call) {
        if (!UNITS.contains(unit)) {
            return null;
        }
        Expression value = call.arguments().get(1);
        if (family(value) == TypeFamily.INSTANT && isTimeOfDay(unit)) {
            // Going back from the instant keeps apart the two hours that share a clock time in autumn.
            String seconds = unit.equals("hour")
                    ? dialect().extract("minute") + " * 60 + " + dialect().extract("second")
                    : unit.equals("minute") ? dialect().extract("second") : "0";
            return add(
                    "second",
                    Fragment.of("-(" + seconds + ")", wall(value)),
                    translator.call(SqlFunction.WHOLE_SECOND, translator.write(value)));
        }
        Fragment start = Fragment.of(dialect().truncate(unit), wall(value));
        return translator
                .casts()
                .convert(start, Casts.TIMESTAMP, translator.typing().typeOf(call), false);
    }

    /** DuckDB counts the boundaries that are crossed. */
    private @Nullable Fragment difference(String unit, Expression from, Expression to) {
        String years = between("year");
        return switch (unit) {
            case "day" -> translator.call(SqlFunction.DAYS_BETWEEN, date(from), date(to));
            case "month" -> Fragment.of("12 * (" + years + ") + " + between("month"), date(from), date(to));
            case "year" -> Fragment.of(years, date(from), date(to));
            default -> null;
        };
    }

    /** The template for this part of {@code $1} minus that of {@code $0}. */
    private String between(String unit) {
        String part = dialect().extract(unit);
        return part.replace("$0", "$1").replace("#0", "#1") + " - " + part;
    }

    private @Nullable Fragment formatted(Expression value, String format) {
        StringBuilder own = new StringBuilder();
        for (MatchResult piece : Pattern.compile("%.|.", Pattern.DOTALL)
                .matcher(format)
                .results()
                .toList()) {
            String code = dialect().formatCodes().get(piece.group());
            if (code == null && !piece.group().matches("[-/:., ]")) {
                throw new Untranslatable("the format " + piece.group() + " in strftime()");
            }
            own.append(code == null ? piece.group() : code);
        }
        return translator.call(
                SqlFunction.FORMAT_TIME, wall(value), Fragment.atom(dialect().string(own.toString())));
    }

    private @Nullable Fragment shifted(Expression.Call call, int position, int sign) {
        Expression value = call.arguments().get(position);
        Expression amount = call.arguments().get(1 - position);
        if (family(amount) == TypeFamily.INTEGER) {
            Fragment days = sign < 0 ? Fragment.of("-#0", translator.write(amount)) : translator.write(amount);
            return translator.call(SqlFunction.ADD_DAYS, translator.write(value), days);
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
        return Fragment.of(dialect().add(unit), amount, value);
    }

    private String unit(Expression.Call call) {
        return translator.constant(call, 0).toLowerCase(Locale.ROOT).replaceFirst("s$", "");
    }

    private static boolean isTimeOfDay(String unit) {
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

    private SqlDialect dialect() {
        return translator.dialect();
    }
}
