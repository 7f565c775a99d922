package io.driftscope.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Reads fields that may be missing, null or of another type. */
final class Fields {
    private Fields() {}

    /** The first of the fields that holds some text. */
    static Optional<String> text(JsonNode object, String... names) {
        return Arrays.stream(names)
                .map(object::path)
                .flatMap(value -> texts(value).stream())
                .findFirst();
    }

    /** A list of texts, or a single one. */
    static List<String> texts(JsonNode value) {
        Stream<JsonNode> items = value.isArray() ? StreamSupport.stream(value.spliterator(), false) : Stream.of(value);
        return items.filter(item -> item.isValueNode() && !item.isNull())
                .map(JsonNode::asText)
                .filter(text -> !text.isBlank())
                .toList();
    }

    /** A time, which is in UTC unless it says otherwise. */
    static Optional<Instant> time(JsonNode object, String name) {
        return text(object, name).flatMap(text -> {
            try {
                TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                        text.strip().replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
                Instant instant =
                        time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
                // dbt writes the year 1 for "never".
                return Optional.of(instant).filter(Instant.EPOCH::isBefore);
            } catch (DateTimeException notATime) {
                return Optional.empty();
            }
        });
    }

    /** A number of minutes, hours, days, weeks, months or years. Months and years get their longest length. */
    static Optional<Duration> span(long count, String unit) {
        long minutes = switch (unit.toLowerCase(Locale.ROOT).replaceFirst("s$", "")) {
            case "minute" -> 1;
            case "hour" -> 60;
            case "day" -> 24 * 60;
            case "week" -> 7 * 24 * 60;
            case "month" -> 31 * 24 * 60;
            case "year" -> 366 * 24 * 60;
            default -> 0;
        };
        return minutes == 0 || count < 0 || count > 10_000_000
                ? Optional.empty()
                : Optional.of(Duration.ofMinutes(count * minutes));
    }
}
