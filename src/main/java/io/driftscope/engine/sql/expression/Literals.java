package io.driftscope.engine.sql.expression;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.engine.sql.ValueText;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Constants, from the text that DuckDB gives for them. */
public final class Literals {
    private static final int LONG_DIGITS = 18;

    private Literals() {}

    public static Fragment of(Dialect dialect, SqlType type, @Nullable String text) {
        TypeFamily family = TypeFamily.of(type);
        if (text == null) {
            boolean typed = family.isNumber()
                    || family == TypeFamily.TEXT
                    || family == TypeFamily.BOOLEAN
                    || family == TypeFamily.DATE
                    || family == TypeFamily.TIMESTAMP;
            return typed
                    ? Fragment.atom("NULL").cast(dialect.typeName(type))
                    : family == TypeFamily.INSTANT
                            ? Fragment.atom("NULL")
                                    .cast(dialect.pick("TIMESTAMP", "TIMESTAMP(6) WITH TIME ZONE", "TIMESTAMP_TZ"))
                            : Fragment.atom("NULL");
        }
        return switch (family) {
            case BOOLEAN -> Fragment.atom(text);
            case INTEGER, DECIMAL -> exact(dialect, new BigDecimal(text));
            case FLOAT, DOUBLE -> floating(dialect, type, text);
            case TEXT -> Fragment.atom(dialect.string(text));
            case UUID -> Fragment.atom((dialect == Dialect.TRINO ? "UUID " : "") + dialect.string(text));
            case BINARY -> Fragment.atom("X'" + ValueText.hex(text) + "'");
            case TIME -> typed(dialect, "TIME", text);
            case DATE, TIMESTAMP, INSTANT -> moment(dialect, family, text);
            default -> throw new Untranslatable("a constant of type " + type.name());
        };
    }

    private static Fragment exact(Dialect dialect, BigDecimal number) {
        return dialect.isTrinoLike() && number.precision() > LONG_DIGITS
                ? Fragment.atom("DECIMAL '" + number.toPlainString() + "'")
                : signed(number.toPlainString());
    }

    private static Fragment signed(String digits) {
        return new Fragment(digits, digits.startsWith("-") ? Fragment.Binding.SUM : Fragment.Binding.ATOM);
    }

    private static Fragment floating(Dialect dialect, SqlType type, String text) {
        if (text.endsWith("nan") || text.endsWith("inf")) {
            String name = text.endsWith("nan")
                    ? "NaN"
                    : dialect == Dialect.SNOWFLAKE ? text : text.replace("inf", "Infinity");
            return Fragment.atom("'" + name + "'").cast(dialect.typeName(type));
        }
        boolean single = TypeFamily.of(type) == TypeFamily.FLOAT;
        // Snowflake has no single precision, and holds a float as the double that equals it.
        String digits = Double.toString(
                single && dialect == Dialect.SNOWFLAKE ? (double) Float.parseFloat(text) : Double.parseDouble(text));
        Fragment number = signed(digits.contains("E") ? digits : digits.replaceFirst("\\.0$", "") + "E0");
        return single || dialect == Dialect.SNOWFLAKE ? number.cast(dialect.typeName(type)) : number;
    }

    private static Fragment moment(Dialect dialect, TypeFamily family, String text) {
        LocalDateTime time = ValueText.moment(text).orElseThrow(() -> new Untranslatable("the date " + text));
        String wall = ValueText.wallClock(time);
        if (family == TypeFamily.DATE) {
            return typed(dialect, "DATE", time.toLocalDate().toString());
        }
        if (dialect == Dialect.SPARK && !time.equals(time.truncatedTo(ChronoUnit.MICROS))) {
            throw new Untranslatable("nanoseconds");
        }
        return family == TypeFamily.TIMESTAMP
                ? typed(dialect, dialect.isTrinoLike() ? "TIMESTAMP" : "TIMESTAMP_NTZ", wall)
                : typed(
                        dialect,
                        dialect.pick("TIMESTAMP", "TIMESTAMP", "TIMESTAMP_TZ"),
                        wall + dialect.pick("Z", " UTC", " +0000"));
    }

    private static Fragment typed(Dialect dialect, String type, String text) {
        return Fragment.atom(dialect == Dialect.SNOWFLAKE ? "'" + text + "'::" + type : type + " '" + text + "'");
    }
}
