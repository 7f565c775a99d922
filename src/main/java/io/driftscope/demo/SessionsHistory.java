package io.driftscope.demo;

import io.driftscope.demo.random.Traffic;
import io.driftscope.demo.random.Weighted;
import io.driftscope.demo.write.DemoTable;
import io.driftscope.demo.write.TableDefinition;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;

/** {@code analytics.sessions}: nightly loads, then a purge of crawlers with deletion vectors. */
record SessionsHistory(StoryCalendar calendar, CustomerBase customers, Random random, DemoTable<SessionRow> table) {
    static final TableDefinition<SessionRow> TABLE = new TableDefinition<>(
            "analytics",
            "sessions",
            3,
            PartitionSpec.builderFor(SessionRow.SCHEMA).identity("session_date").build(),
            SessionRow::values);

    private static final int DAYS = 4;
    private static final int VISITS_A_DAY = 1_500;
    private static final String CRAWLER = "headless";
    private static final Weighted<String> DEVICES =
            Weighted.of("phone", 54).or("desktop", 35).or("tablet", 7).or(CRAWLER, 4);
    private static final Weighted<String> SOURCES =
            Weighted.of("search", 8).or("direct", 6).or("ads", 3).or("email", 2).or("social", 1);

    void addTo(Script script) {
        for (int daysAgo = DAYS; daysAgo >= 1; daysAgo--) {
            List<SessionRow> visits = visitsOn(calendar.day(daysAgo), 52_000_000L + 10_000L * (DAYS - daysAgo));
            script.at(calendar.at(daysAgo - 1, "02:15"), () -> table.append(Job.spark("sessionize_events"), visits));
        }
        script.at(
                calendar.at(0, "08:30"),
                () -> table.mergeOnRead(
                        Job.spark("purge_bot_sessions"), visit -> visit.device().equals(CRAWLER), List.of()));
    }

    private List<SessionRow> visitsOn(LocalDate day, long firstId) {
        List<Instant> starts = Stream.generate(() -> Traffic.moment(day, LocalTime.MAX, random))
                .limit(Math.round(VISITS_A_DAY * Traffic.on(day)))
                .sorted()
                .toList();
        return IntStream.range(0, starts.size())
                .mapToObj(index -> visit(firstId + index, starts.get(index)))
                .toList();
    }

    private SessionRow visit(long id, Instant started) {
        String device = DEVICES.draw(random);
        boolean crawler = device.equals(CRAWLER);
        Long customerId =
                crawler || random.nextInt(3) == 0 ? null : customers.any().id();
        int pageViews = 1 + (int) ((crawler ? 40 : 3) * Math.exp(0.7 * random.nextGaussian()));
        double seconds = pageViews * (crawler ? 0.4 : 28) * Math.exp(0.5 * random.nextGaussian());
        return new SessionRow(
                id, customerId, started, device, SOURCES.draw(random), pageViews, Math.round(seconds * 1000) / 1000.0);
    }
}
