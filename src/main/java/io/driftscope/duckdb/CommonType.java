package io.driftscope.duckdb;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type in which values of several scalar types can be compared, and the way into it. Values that mean the same become
 * equal, and different ones stay different. DuckDB's implicit casts do not promise that: they round a long to a double,
 * and parse text as a UUID.
 */
public record CommonType(SqlType type, Conversion conversion) {
    public static final CommonType TEXT = new CommonType(new SqlType("VARCHAR"), Conversion.TEXT);

    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
    private static final int MAX_DECIMAL_DIGITS = 38;
    /** Decimals of up to this many digits all have different doubles. */
    private static final int MAX_DOUBLE_DIGITS = 15;

    public enum Conversion {
        CAST,
        /** Numbers meet by the digits that they are written with, so the decimal 0.10 equals the float 0.1. */
        DOUBLE,
        /** No numeric type holds them all, so each number is written out in one standard way. */
        NUMBER_TEXT,
        /** A date or a timestamp without a zone is taken as UTC, whatever the session's zone. */
        INSTANT,
        /** Microseconds reach further than nanoseconds, so neither type holds both. */
        TIME_TEXT,
        /** The letter case of a UUID means nothing. Any other text stays as it is. */
        UUID_TEXT,
        /** A timestamp equals text that spells it in ISO 8601. Any other text stays as it is. */
        ISO_TEXT,
        BYTES,
        TEXT
    }

    private record Digits(int whole, int scale) {}

    public static CommonType of(Collection<SqlType> given) {
        List<SqlType> types = given.stream().distinct().toList();
        Predicate<Predicate<SqlType>> all = test -> types.stream().allMatch(test);
        if (types.size() == 1) {
            return new CommonType(types.get(0), Conversion.CAST);
        } else if (all.test(type -> type.isNumber() || type.isBoolean())) {
            return ofNumbers(types);
        } else if (all.test(type -> type.isDate() || type.isTimestamp())) {
            return ofTimes(types);
        } else if (all.test(type -> type.isTimestamp() || type.isText())) {
            return named("VARCHAR", Conversion.ISO_TEXT);
        } else if (all.test(type -> Set.of("UUID", "VARCHAR").contains(type.name()))) {
            return named("VARCHAR", Conversion.UUID_TEXT);
        } else if (all.test(type -> Set.of("UUID", "VARCHAR", "BLOB").contains(type.name()))) {
            return named("BLOB", Conversion.BYTES);
        }
        return TEXT;
    }

    private static CommonType named(String type, Conversion conversion) {
        return new CommonType(new SqlType(type), conversion);
    }

    private static CommonType ofNumbers(List<SqlType> types) {
        List<Digits> exact = types.stream()
                .filter(type -> !type.isFloating())
                .map(CommonType::digits)
                .toList();
        int scale = exact.stream().mapToInt(Digits::scale).max().orElse(0);
        int precision = scale + exact.stream().mapToInt(Digits::whole).max().orElse(0);
        if (exact.size() < types.size()) {
            return precision > MAX_DOUBLE_DIGITS
                    ? named("VARCHAR", Conversion.NUMBER_TEXT)
                    : named("DOUBLE", scale > 0 ? Conversion.DOUBLE : Conversion.CAST);
        }
        if (types.stream().noneMatch(type -> DECIMAL.matcher(type.name()).matches())) {
            return named(precision <= digits(new SqlType("BIGINT")).whole() ? "BIGINT" : "HUGEINT", Conversion.CAST);
        }
        return precision > MAX_DECIMAL_DIGITS
                ? named("VARCHAR", Conversion.NUMBER_TEXT)
                : named("DECIMAL(" + precision + ", " + scale + ")", Conversion.CAST);
    }

    private static Digits digits(SqlType type) {
        Matcher decimal = DECIMAL.matcher(type.name());
        if (decimal.matches()) {
            int scale = Integer.parseInt(decimal.group(2));
            return new Digits(Integer.parseInt(decimal.group(1)) - scale, scale);
        }
        return new Digits(
                switch (type.name()) {
                    case "BOOLEAN" -> 1;
                    case "BIGINT" -> 19;
                    case "UBIGINT" -> 20;
                    case "HUGEINT", "UHUGEINT" -> 39;
                    default -> 10;
                },
                0);
    }

    private static CommonType ofTimes(List<SqlType> types) {
        if (types.stream().anyMatch(CommonType::hasNanos)) {
            return named("VARCHAR", Conversion.TIME_TEXT);
        }
        return types.stream().anyMatch(CommonType::hasZone)
                ? named("TIMESTAMPTZ", Conversion.INSTANT)
                : named("TIMESTAMP", Conversion.CAST);
    }

    private static boolean hasNanos(SqlType type) {
        return type.isTimestamp() && type.name().endsWith("_NS");
    }

    private static boolean hasZone(SqlType type) {
        return type.isTimestamp() && (type.name().contains("TZ") || type.name().contains("ZONE"));
    }

    /** Whether numbers or times are held as text, and must be cast back before anything is computed from them. */
    public boolean standsInAsText() {
        return conversion == Conversion.NUMBER_TEXT || conversion == Conversion.TIME_TEXT;
    }

    /** SQL for a value of one of the types, in this type. */
    public String convert(String sql, SqlType from) {
        return switch (conversion) {
            case CAST -> from.equals(type) ? sql : Sql.cast(sql, type.name());
            case DOUBLE -> Sql.cast(from.isBoolean() || from.name().equals("DOUBLE") ? sql : text(sql), "DOUBLE");
            case NUMBER_TEXT -> numberText(sql, from);
            case INSTANT -> hasZone(from) ? sql : "make_timestamptz(epoch_us(" + sql + "))";
            case TIME_TEXT -> utcText(sql, from);
            case UUID_TEXT ->
                from.isText()
                        ? "CASE WHEN regexp_full_match(" + sql + ", '(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}')"
                                + " THEN lower(" + sql + ") ELSE " + sql + " END"
                        : text(sql);
            case ISO_TEXT -> from.isText() ? isoText(sql) : utcText(sql, from);
            case BYTES -> from.isText() ? "encode(" + sql + ")" : Sql.cast(sql, "BLOB");
            case TEXT -> hasZone(from) ? "(" + utcText(sql, from) + " || '+00')" : text(sql);
        };
    }

    /** SQL that turns a value that {@linkplain #standsInAsText stands in as text} back into the type that it had. */
    public String restore(String sql, SqlType original) {
        return "TRY_" + Sql.cast(hasZone(original) ? sql + " || '+00'" : sql, original.name());
    }

    private static String text(String sql) {
        return Sql.cast(sql, "VARCHAR");
    }

    private static String utcText(String sql, SqlType from) {
        return text(
                hasNanos(from) ? "make_timestamp_ns(epoch_ns(" + sql + "))" : "make_timestamp(epoch_us(" + sql + "))");
    }

    private static String isoText(String sql) {
        String clock = "\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?";
        return "coalesce(CASE WHEN regexp_full_match(" + sql + ", '" + clock + "') THEN "
                + text("TRY_" + Sql.cast(sql, "TIMESTAMP")) + " WHEN regexp_full_match(" + sql + ", '" + clock
                + "(Z|[+-]\\d\\d(:?\\d\\d)?)') THEN "
                + utcText("TRY_" + Sql.cast(sql, "TIMESTAMPTZ"), new SqlType("TIMESTAMPTZ")) + " END, " + sql + ")";
    }

    /** Without an exponent or trailing zeros. A whole float has all its digits, which its shortest form rounds. */
    private static String numberText(String sql, SqlType from) {
        String text = text(from.isBoolean() ? Sql.cast(sql, "INTEGER") : sql);
        if (!from.isFloating()) {
            return digits(from).scale() == 0
                    ? text
                    : "regexp_replace(regexp_replace(" + text + ", '^(-?)\\.', '\\10.'), '\\.?0*$', '')";
        }
        String part = "regexp_extract(" + text + ", '^(-?)(\\d)\\.?(\\d*)e-(\\d+)$', ";
        return "CASE WHEN isnan(" + sql + ") THEN 'nan' WHEN " + sql + " = trunc(" + sql + ") AND abs(" + sql
                + ") < 1e38 THEN " + text(Sql.cast(Sql.cast(sql, "DOUBLE"), "HUGEINT")) + " WHEN contains(" + text
                + ", 'e-') THEN " + part + "1) || '0.' || repeat('0', TRY_" + Sql.cast(part + "4)", "INTEGER")
                + " - 1) || " + part + "2) || " + part + "3) ELSE " + text + " END";
    }
}
