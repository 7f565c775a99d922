package io.driftscope.compute;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of facts and of a lookup, held against a join of plain maps. */
class LookupPropertyTest {
    private static final int CUSTOMERS = 8;
    private static final int DAYS = 6;
    private static final LocalDate FIRST_DAY = LocalDate.parse("2024-01-01");

    private record Fact(int customer, int day, int amount) {}

    /** The true sums by region after a commit to either table. */
    private record Moment(Instant time, Map<String, Long> sums) {}

    @TempDir
    Path folder;

    private final Map<Integer, Fact> facts = new TreeMap<>();
    /** Each customer's regions by the day from which they hold. A plain lookup has one. */
    private final Map<Integer, NavigableMap<Integer, String>> regions = new TreeMap<>();

    static Stream<Arguments> seeds() {
        return LongStream.range(0, 5)
                .boxed()
                .flatMap(seed -> Stream.of(Arguments.of(seed, false), Arguments.of(seed, true)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void deltasMatchAnIndependentJoinAndTheCausesSumToThem(long seed, boolean isHistory) {
        Random random = new Random(seed);
        TestTable orders = TestTable.create(
                folder.resolve("orders"), 2, "order_id int, customer_id int, order_date date, amount int");
        TestTable customers = TestTable.create(
                folder.resolve("customers"),
                2,
                "id int, region string" + (isHistory ? ", dbt_valid_from date, dbt_valid_to date" : ""));
        List<Moment> moments = new ArrayList<>();
        for (int step = 0; step < 12; step++) {
            Instant time = TestTable.START.plus(Duration.ofHours(step + 1));
            if (step == 1 || (step > 1 && random.nextBoolean())) {
                changeFacts(orders.at(time), random);
            } else {
                changeLookup(customers.at(time), isHistory, step == 0 ? CUSTOMERS - 1 : 2, random);
            }
            moments.add(new Moment(time, sums()));
        }
        Driftscope driftscope = new Driftscope(folder.resolve("home"));
        for (int pair = 0; pair < 3; pair++) {
            Moment a = moments.get(1 + random.nextInt(moments.size() - 1));
            Moment b = moments.get(1 + random.nextInt(moments.size() - 1));
            BiFunction<String, List<String>, JsonNode> ask = (command, more) -> driftscope
                    .run(Stream.concat(
                                    Stream.of(
                                            command,
                                            orders.folder().toString(),
                                            "--from",
                                            a.time().toString(),
                                            "--to",
                                            b.time().toString(),
                                            "--metric",
                                            "sum(amount)",
                                            "--join",
                                            "c=" + customers.folder(),
                                            "--on",
                                            "customer_id = c.id",
                                            "--format",
                                            "json"),
                                    more.stream())
                            .toArray(String[]::new))
                    .json();

            Map<String, Map<String, Long>> found = Map.of("before", new HashMap<>(), "after", new HashMap<>());
            ask.apply("diff", List.of("--by", "c.region"))
                    .get("groups")
                    .forEach(group -> found.forEach((side, sums) -> {
                        if (!group.get(side).isNull()) {
                            sums.put(
                                    group.at("/key/0").asText(),
                                    group.get(side).get(0).asLong());
                        }
                    }));
            assertThat(found).isEqualTo(Map.of("before", a.sums(), "after", b.sums()));

            JsonNode causes = ask.apply("explain", List.of("--key", "order_id", "--where", "c.region = 'r0'"))
                    .get("causes");
            assertThat(causes.valueStream().mapToLong(JsonNode::asLong).sum())
                    .isEqualTo(b.sums().getOrDefault("r0", 0L) - a.sums().getOrDefault("r0", 0L));
            assertThat(causes.has("other")).isFalse();
        }
    }

    private void changeFacts(TestTable orders, Random random) {
        boolean isFirst = facts.isEmpty();
        Object[] ids = random.ints(12, 0, 40).distinct().boxed().toArray();
        List<Row> rows = new ArrayList<>();
        for (Object id : ids) {
            facts.remove((Integer) id);
            if (random.nextInt(4) > 0) {
                Fact fact = new Fact(random.nextInt(CUSTOMERS), random.nextInt(DAYS), 1 + random.nextInt(99));
                facts.put((Integer) id, fact);
                rows.add(row(id, fact.customer(), FIRST_DAY.plusDays(fact.day()), fact.amount()));
            }
        }
        if (isFirst) {
            orders.append(rows);
        } else {
            orders.deleteByPosition(TestTable.where("order_id", ids), rows.toArray(Row[]::new));
        }
    }

    private void changeLookup(TestTable customers, boolean isHistory, int changes, Random random) {
        for (int change = 0; change < changes; change++) {
            regions.computeIfAbsent(random.nextInt(CUSTOMERS), id -> new TreeMap<>())
                    .put(isHistory ? random.nextInt(DAYS) : 0, "r" + random.nextInt(3));
        }
        Row[] rows = regions.entrySet().stream()
                .flatMap(customer -> customer.getValue().entrySet().stream()
                        .map(since -> isHistory
                                ? row(
                                        customer.getKey(),
                                        since.getValue(),
                                        FIRST_DAY.plusDays(since.getKey()),
                                        Optional.ofNullable(customer.getValue().higherKey(since.getKey()))
                                                .map(FIRST_DAY::plusDays)
                                                .orElse(null))
                                : row(customer.getKey(), since.getValue())))
                .toArray(Row[]::new);
        if (customers.metadata().currentSnapshot() == null) {
            customers.append(rows);
        } else {
            customers.copyOnWrite(any -> true, rows);
        }
    }

    private Map<String, Long> sums() {
        return facts.values().stream()
                .collect(Collectors.groupingBy(
                        fact -> Optional.ofNullable(regions.get(fact.customer()))
                                .map(byDay -> byDay.floorEntry(fact.day()))
                                .map(Map.Entry::getValue)
                                .orElse("null"),
                        Collectors.summingLong(Fact::amount)));
    }
}
