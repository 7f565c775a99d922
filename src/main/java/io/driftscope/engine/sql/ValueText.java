package io.driftscope.engine.sql;

import static java.util.Objects.requireNonNullElse;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.expression.TypeFamily;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as text, between an engine's spelling and DuckDB's, which results are held in. */
public final class ValueText {
    private static final Pattern MOMENT = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,12}))?)?)?\\s*(Z|UTC|[+-]\\d\\d(?::?\\d\\d){0,2})?");
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final int MAX_PLAIN_SCALE = 20;

    private ValueText() {}

    /** A date or a timestamp in ISO order. One with an offset comes back as the time in UTC. */
    public static Optional<LocalDateTime> moment(String text) {
        Matcher parts = MOMENT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            IntUnaryOperator number = group -> Integer.parseInt(requireNonNullElse(parts.group(group), "0"));
            int nanos = Integer.parseInt((requireNonNullElse(parts.group(5), "") + "000000000").substring(0, 9));
            LocalDateTime time = LocalDate.parse(parts.group(1))
                    .atTime(number.applyAsInt(2), number.applyAsInt(3), number.applyAsInt(4), nanos);
            String offset = requireNonNullElse(parts.group(6), "Z").replace("UTC", "Z");
            return Optional.of(time.minusSeconds(ZoneOffset.of(offset).getTotalSeconds()));
        } catch (DateTimeException impossible) {
            return Optional.empty();
        }
    }

    public static String wallClock(LocalDateTime time) {
        return SECONDS.format(time)
                + String.format(Locale.ROOT, ".%09d", time.get(ChronoField.NANO_OF_SECOND))
                        .replaceFirst("\\.?0*$", "");
    }

    /** The bytes of a blob that DuckDB wrote as text, in hexadecimal. */
    public static String hex(String blob) {
        return Pattern.compile("\\\\x(..)|(.)", Pattern.DOTALL)
                .matcher(blob)
                .replaceAll(found -> found.group(1) != null
                        ? found.group(1)
                        : HexFormat.of().withUpperCase().toHexDigits((byte)
                                found.group(2).charAt(0)));
    }

    /** A cell of one of our queries as DuckDB would have written it. Our queries give instants in UTC, and blobs in hexadecimal. */
    public static @Nullable String fromEngine(@Nullable String cell, SqlType type, ZoneId zone) {
        if (cell == null) {
            return null;
        }
        return switch (TypeFamily.of(type)) {
            case INTEGER, DECIMAL, FLOAT, DOUBLE -> number(cell, type);
            case BOOLEAN -> cell.toLowerCase(Locale.ROOT);
            case DATE -> moment(cell).map(time -> time.toLocalDate().toString()).orElse(cell);
            case TIMESTAMP -> moment(cell).map(ValueText::wallClock).orElse(cell);
            case INSTANT ->
                moment(cell)
                        .map(utc -> utc.atZone(ZoneOffset.UTC).withZoneSameInstant(zone))
                        .map(time -> wallClock(time.toLocalDateTime())
                                + time.getOffset().getId().replace("Z", "+00").replaceFirst(":00$", ""))
                        .orElse(cell);
            case TIME -> cell.contains(".") ? cell.replaceFirst("\\.?0*$", "") : cell;
            case BINARY -> blob(cell);
            default -> cell;
        };
    }

    private static String number(String cell, SqlType type) {
        String lower = cell.toLowerCase(Locale.ROOT);
        if (lower.endsWith("nan") || lower.contains("inf")) {
            return lower.endsWith("nan") ? "nan" : lower.startsWith("-") ? "-inf" : "inf";
        }
        BigDecimal number;
        try {
            number = new BigDecimal(cell).stripTrailingZeros();
        } catch (NumberFormatException text) {
            return cell;
        }
        if (type.isFloating() && Math.abs(number.scale()) > MAX_PLAIN_SCALE) {
            return number.toString();
        }
        return number.setScale(
                        Math.max(number.scale(), type.isFloating() ? 1 : TypeFamily.scale(type)),
                        RoundingMode.UNNECESSARY)
                .toPlainString();
    }

    private static String blob(String hex) {
        if (!hex.matches("(?:\\p{XDigit}{2})*+")) {
            return hex;
        }
        StringBuilder text = new StringBuilder();
        for (byte value : HexFormat.of().parseHex(hex)) {
            boolean plain = value >= ' ' && value <= '~' && "\\'\"".indexOf(value) < 0;
            text.append(
                    plain
                            ? Character.toString(value)
                            : "\\x" + HexFormat.of().withUpperCase().toHexDigits(value));
        }
        return text.toString();
    }
}
