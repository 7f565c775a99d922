package io.driftscope.scan;

import io.driftscope.duckdb.TimeZones;
import io.driftscope.question.Expression;
import io.driftscope.scan.schema.IcebergValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;

/** Reads a constant in a filter as a column's value, but only where DuckDB certainly reads it as the same value. */
final class FilterLiterals {
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d{2}-\\d{2}");
    private static final Pattern TIMESTAMP = Pattern.compile(
            "(\\d{4}-\\d{2}-\\d{2})(?:[ T](\\d{2}:\\d{2}:\\d{2}(?:\\.\\d{1,6})?)(Z|[+-]\\d{2}(?::\\d{2})?)?)?");
    private static final Set<String> ZONED = Set.of("", "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE");
    private static final Set<String> ZONELESS = Set.of("", "TIMESTAMP", "DATE");

    private FilterLiterals() {}

    /** In the form that Iceberg's predicates take. Floats are left out: their bounds leave out NaN. */
    static Optional<Object> valueOf(Expression constant, Type type, ZoneId zone) {
        String castTo = constant instanceof Expression.Cast cast ? cast.type() : "";
        Expression operand = constant instanceof Expression.Cast cast ? cast.operand() : constant;
        if (!(operand instanceof Expression.Literal literal)) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(
                    switch (literal.kind()) {
                        case NUMBER -> castTo.isEmpty() ? number(literal.text(), type) : null;
                        case BOOLEAN ->
                            (castTo.isEmpty() && type.typeId() == Type.TypeID.BOOLEAN)
                                    ? Boolean.valueOf(literal.text())
                                    : null;
                        case STRING -> text(literal.text(), castTo, type, zone);
                        case NULL, HEX -> null;
                    });
        } catch (ArithmeticException | DateTimeException inexact) {
            return Optional.empty();
        }
    }

    private static @Nullable Object number(String text, Type type) {
        // DuckDB reads an exponent, or more digits than a decimal holds, as a double.
        if (!text.matches("-?[\\d.]{1,30}")) {
            return null;
        }
        BigDecimal value = new BigDecimal(text);
        if (type instanceof Types.DecimalType decimal) {
            return value.setScale(decimal.scale(), RoundingMode.UNNECESSARY);
        }
        return type.typeId() == Type.TypeID.INTEGER || type.typeId() == Type.TypeID.LONG
                ? value.longValueExact()
                : null;
    }

    private static @Nullable Object text(String text, String castTo, Type type, ZoneId zone) {
        if (type.typeId() == Type.TypeID.STRING) {
            return castTo.isEmpty() ? text : null;
        }
        boolean dateAlone = DATE.matcher(text).matches();
        if (type.typeId() == Type.TypeID.DATE) {
            return dateAlone && (castTo.isEmpty() || castTo.equals("DATE"))
                    ? Math.toIntExact(LocalDate.parse(text).toEpochDay())
                    : null;
        }
        Matcher parts = TIMESTAMP.matcher(text);
        if (type.typeId() != Type.TypeID.TIMESTAMP || !parts.matches() || (castTo.equals("DATE") && !dateAlone)) {
            return null;
        }
        LocalDateTime local =
                LocalDateTime.parse(parts.group(1) + "T" + Objects.requireNonNullElse(parts.group(2), "00:00"));
        String offset = parts.group(3);
        if (!IcebergValues.isInstant(type)) {
            return offset == null && ZONELESS.contains(castTo) ? DateTimeUtil.microsFromTimestamp(local) : null;
        }
        if (offset != null) {
            return ZONED.contains(castTo)
                    ? DateTimeUtil.microsFromTimestamptz(local.atOffset(ZoneOffset.of(offset)))
                    : null;
        }
        return TimeZones.isUtc(zone) && (ZONED.contains(castTo) || ZONELESS.contains(castTo))
                ? DateTimeUtil.microsFromTimestamp(local)
                : null;
    }
}
