package io.driftscope.testing.planted;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a healthy source sends: a daily and a weekly rhythm, growth, segments whose shares vary from day to day, late rows,
 * corrections, a few NULLs and outliers, and rows that really repeat.
 */
// Ordinals only index arrays and vary the seeds.
@SuppressWarnings("EnumOrdinal")
final class EventFeed {
    /** Each label's values, the commonest first. */
    static final Map<EventField, List<String>> LABELS = new EnumMap<>(Map.of(
            EventField.CHANNEL, List.of("web", "app", "store", "phone"),
            EventField.PROVIDER, List.of("O'Neil & Sons", "The \"Best\" Shop", "Müller", "acme", "100% cotton", "a\\b"),
            EventField.COUNTRY, List.of("US", "DE", "Côte d'Ivoire", "BR", "JP", "IN", "FR", "NZ"),
            EventField.CARRIER, List.of("post", "courier", "pickup")));

    private static final int DAYS = 25;
    private static final int BACKFILLED_DAYS = 15;
    private static final Duration CHECKPOINT = Duration.ofMinutes(10);
    private static final int CHECKPOINTS = 132;
    private static final int STREAMED_ROWS_A_DAY = 7_000;
    private static final double[] BY_WEEKDAY = {1.05, 1.1, 1.1, 1.05, 1, 0.75, 0.65};
    private static final double[] BY_HOUR = {2, 2, 1, 1, 1, 2, 3, 5, 7, 8, 9, 9, 10, 9, 9, 8, 8, 8, 9, 9, 8, 6, 4, 3};
    private static final double REPEATED_SHARE = 0.004;
    private static final double OUTLIER_SHARE = 0.003;
    private static final double UNKNOWN_CARRIER_SHARE = 0.02;
    private static final double CORRECTED_SHARE = 0.025;

    /** @param corrected the ids of earlier rows that are partly refunded */
    record Delivery(Instant time, List<EventRow> rows, Set<Long> corrected) {}

    private final TableDesign design;
    private final Random random;
    private final double weeklyStrength;
    private final double dailySpread;
    private final double segmentSpread;
    private final double lateShare;
    private final List<Delivery> deliveries = new ArrayList<>();
    private long nextId = 1_000_001;

    private EventFeed(TableDesign design) {
        this.design = design;
        this.random = design.random("rows");
        this.weeklyStrength = random.nextDouble(0.3, 1.5);
        this.dailySpread = random.nextDouble(0.03, 0.12);
        this.segmentSpread = random.nextDouble(0.04, 0.16);
        this.lateShare = random.nextDouble(0.005, 0.04);
    }

    static List<Delivery> of(TableDesign design) {
        EventFeed feed = new EventFeed(design);
        LocalDate first = LocalDate.of(2025, 1, 1).plusDays(feed.random.nextInt(300));
        if (design.writer() == TableDesign.Writer.STREAM) {
            feed.stream(first.atTime(feed.random.nextInt(24), 0).atOffset(ZoneOffset.UTC));
        } else {
            feed.nights(first);
        }
        return feed.deliveries;
    }

    private void nights(LocalDate first) {
        List<LocalDate> days = first.datesUntil(first.plusDays(DAYS))
                .filter(day -> !design.closedOnSundays() || day.getDayOfWeek() != DayOfWeek.SUNDAY)
                .toList();
        int backfilled = design.young() ? BACKFILLED_DAYS * days.size() / DAYS : 0;
        days.stream()
                .skip(backfilled)
                .forEach(day ->
                        schedule(day.plusDays(1).atTime(2, random.nextInt(25)).toInstant(ZoneOffset.UTC)));
        double level = random.nextDouble(300, 600);
        double growth = random.nextDouble(-0.003, 0.015);
        for (int index = 0; index < days.size(); index++) {
            LocalDate day = days.get(index);
            double rhythm = StrictMath.pow(BY_WEEKDAY[day.getDayOfWeek().ordinal()], weeklyStrength);
            send(
                    index - backfilled,
                    level * rhythm * StrictMath.pow(1 + growth, index),
                    () -> day.atTime(pick(BY_HOUR), random.nextInt(60), random.nextInt(60))
                            .atOffset(ZoneOffset.UTC));
        }
    }

    private void stream(OffsetDateTime first) {
        IntStream.rangeClosed(1, CHECKPOINTS)
                .forEach(count -> schedule(
                        first.plus(CHECKPOINT.multipliedBy(count)).toInstant().minusSeconds(1)));
        double rowsPerWeight = STREAMED_ROWS_A_DAY
                / Arrays.stream(BY_HOUR).sum()
                / Duration.ofHours(1).dividedBy(CHECKPOINT);
        for (int index = 0; index < CHECKPOINTS; index++) {
            OffsetDateTime start = first.plus(CHECKPOINT.multipliedBy(index));
            send(
                    index,
                    rowsPerWeight * BY_HOUR[start.getHour()],
                    () -> start.plusSeconds(random.nextLong(CHECKPOINT.toSeconds() - 1)));
        }
    }

    private void schedule(Instant time) {
        deliveries.add(new Delivery(time, new ArrayList<>(), new HashSet<>()));
    }

    /** The rows of one period. Those of the periods before the first load come with it. */
    private void send(int due, double usualRows, Supplier<OffsetDateTime> times) {
        Map<EventField, double[]> weights = new EnumMap<>(EventField.class);
        LABELS.forEach((field, values) -> weights.put(
                field,
                IntStream.range(0, values.size())
                        .mapToDouble(rank -> vary(segmentSpread) / (rank + 1.5))
                        .toArray()));
        double late = lateShare * vary(0.4);
        long count = Math.round(usualRows * vary(dailySpread) + Math.sqrt(usualRows) * random.nextGaussian());
        for (OffsetDateTime time :
                Stream.generate(times).limit(Math.max(1, count)).sorted().toList()) {
            int arrives = due + (random.nextDouble() >= late ? 0 : random.nextInt(4) == 0 ? 2 : 1);
            int load = Math.max(0, arrives);
            EventRow row = event(load, time, weights);
            if (load < deliveries.size()) {
                deliveries.get(load).rows().add(row);
                if (random.nextDouble() < REPEATED_SHARE) {
                    deliveries.get(load).rows().add(row.with(EventField.ID, nextId++));
                }
            }
            int corrected = arrives + 1 + random.nextInt(2);
            if (random.nextDouble() < CORRECTED_SHARE
                    && design.writer().corrects()
                    && corrected > 0
                    && corrected < deliveries.size()) {
                deliveries.get(corrected).corrected().add(row.id());
            }
        }
    }

    private EventRow event(int load, OffsetDateTime time, Map<EventField, double[]> weights) {
        Map<EventField, @Nullable Object> values = new EnumMap<>(EventField.class);
        weights.forEach((field, shares) ->
                values.put(field, requireNonNull(LABELS.get(field)).get(pick(shares))));
        if (random.nextDouble() < UNKNOWN_CARRIER_SHARE) {
            values.put(EventField.CARRIER, null);
        }
        int quantity = 1 + pick(new double[] {75, 17, 6, 2});
        double price = ("store".equals(values.get(EventField.CHANNEL)) ? 5_500 : 3_500) * vary(0.6);
        values.put(EventField.ID, nextId++);
        values.put(EventField.DAY, time.toLocalDate());
        values.put(EventField.TIME, time);
        values.put(EventField.CUSTOMER, 50_000L + (long) (20_000 * StrictMath.pow(random.nextDouble(), 2)));
        values.put(EventField.STATUS, List.of("paid", "failed", "refunded").get(pick(new double[] {92, 5, 3})));
        values.put(EventField.QUANTITY, quantity);
        values.put(
                EventField.AMOUNT,
                BigDecimal.valueOf(Math.round(quantity * price * (random.nextDouble() < OUTLIER_SHARE ? 25 : 1)), 2));
        return new EventRow(load, 0, new ArrayList<>(values.values()));
    }

    /** A log-normal factor. */
    private double vary(double spread) {
        return StrictMath.exp(spread * random.nextGaussian());
    }

    private int pick(double[] weights) {
        double total = 0;
        for (double weight : weights) {
            total += weight;
        }
        double left = random.nextDouble(total);
        int index = 0;
        while (index < weights.length - 1 && left >= weights[index]) {
            left -= weights[index++];
        }
        return index;
    }
}
