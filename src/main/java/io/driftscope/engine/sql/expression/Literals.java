package io.driftscope.engine.sql.expression;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.dialect.SqlDialect;
import io.driftscope.engine.dialect.SqlFeature;
import io.driftscope.engine.sql.ValueText;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Constants, from the text that DuckDB gives for them. */
public final class Literals {
    private Literals() {}

    public static Fragment of(SqlDialect dialect, SqlType type, @Nullable String text) {
        TypeFamily family = TypeFamily.of(type);
        if (text == null) {
            boolean typed = family.isNumber()
                    || family.isTemporal()
                    || family == TypeFamily.TEXT
                    || family == TypeFamily.BOOLEAN;
            return typed ? Fragment.atom("NULL").cast(dialect.typeName(type)) : Fragment.atom("NULL");
        }
        return switch (family) {
            case BOOLEAN -> Fragment.atom(text);
            case INTEGER, DECIMAL -> dialect.exactLiteral(new BigDecimal(text));
            case FLOAT, DOUBLE -> dialect.floatingLiteral(type, text);
            case TEXT -> Fragment.atom(dialect.string(text));
            case UUID, TIME -> Fragment.atom(dialect.typedLiteral(family, text));
            case BINARY -> Fragment.atom(dialect.typedLiteral(family, ValueText.hex(text)));
            case DATE, TIMESTAMP, INSTANT -> Fragment.atom(moment(dialect, family, text));
            default -> throw new Untranslatable("a constant of type " + type.name());
        };
    }

    private static String moment(SqlDialect dialect, TypeFamily family, String text) {
        LocalDateTime time = ValueText.moment(text).orElseThrow(() -> new Untranslatable("the date " + text));
        if (family == TypeFamily.DATE) {
            return dialect.typedLiteral(family, time.toLocalDate().toString());
        }
        if (!dialect.supports(SqlFeature.NANOSECOND_LITERALS) && !time.equals(time.truncatedTo(ChronoUnit.MICROS))) {
            throw new Untranslatable("nanoseconds");
        }
        return dialect.typedLiteral(family, ValueText.wallClock(time));
    }
}
