package io.driftscope.diff;

import static io.driftscope.testing.Row.row;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.app.Wiring;
import io.driftscope.catalog.Comparison;
import io.driftscope.duckdb.TimeZones;
import io.driftscope.explain.Authors;
import io.driftscope.explain.Cause;
import io.driftscope.explain.Explainer;
import io.driftscope.explain.Hints;
import io.driftscope.explain.Ledger;
import io.driftscope.explain.Split;
import io.driftscope.question.Join;
import io.driftscope.question.Question;
import io.driftscope.task.Progress;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Oracle;
import io.driftscope.testing.RandomHistory;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import io.driftscope.timeline.References;
import io.driftscope.workspace.Joins;
import io.driftscope.workspace.Settings;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random histories of facts and of a lookup, judged by a join in plain Java over Iceberg's generic reader. */
class LookupPropertyTest {
    private static final int KEY = 1;
    private static final int REGION = 2;
    private static final int VALID_FROM = 3;
    private static final int VALID_TO = 4;
    private static final String[] REGIONS = {"north", "south", "east", null};

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"21,false", "22,false", "23,true", "24,true"})
    void joinsAsAnIndependentReaderDoes(long seed, boolean scd2) {
        RandomHistory facts = RandomHistory.write(folder.resolve("facts"), seed, 14);
        Random random = new Random(seed);
        List<String> countries = facts.snapshots().stream()
                .flatMap(id -> facts.table().oracle().rows(id).stream())
                .map(row -> (String) row.get(RandomHistory.COUNTRY))
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
        TestTable lookup = writeLookup(countries, scd2, random);
        Wiring wiring = new Driftscope(folder.resolve("home")).wiring();
        Joins joins = new Joins(wiring.tables()::open, Settings.empty(folder.resolve("none.yaml")), TimeZones.UTC);
        Set<Cause> seen = new HashSet<>();
        try (TableSession session = wiring.sessions()
                .open(wiring.tables().open(facts.table().folder().toString()))) {
            for (int round = 0; round < 4; round++) {
                long a = facts.snapshots().get(random.nextInt(facts.snapshots().size()));
                long b = facts.snapshots().get(random.nextInt(facts.snapshots().size()));
                boolean filtered = round % 2 == 1;
                Question question = new Question(
                        List.of("sum(amount)"),
                        List.of("c.region"),
                        filtered ? List.of("c.region <> 'east'") : List.of(),
                        TimeZones.UTC);
                Comparison comparison = joins.apply(
                        new References(session.table(), TimeZones.UTC)
                                .compare(Optional.of("" + a), Optional.of("" + b)),
                        List.of(Join.of("c", lookup.folder().toString(), "country = c.code")),
                        Optional.of("day"));
                Map<List<@Nullable String>, BigDecimal> before = sums(facts.table(), a, lookup, a, scd2, filtered);
                Map<List<@Nullable String>, BigDecimal> between = sums(facts.table(), a, lookup, b, scd2, filtered);
                Map<List<@Nullable String>, BigDecimal> after = sums(facts.table(), b, lookup, b, scd2, filtered);

                MetricDiff diff = session.diff(comparison, question, Progress.silent());
                Split split = new Explainer(session, Authors.of(session.timeline()))
                        .explain(
                                diff,
                                0,
                                new Hints(List.of("id"), Optional.of("day"), List.of(), false),
                                Progress.silent())
                        .splits()
                        .get(0);

                assertThat(diff.groups().stream().filter(Group::inA).map(Group::key))
                        .containsExactlyInAnyOrderElementsOf(before.keySet());
                assertThat(diff.groups().stream().filter(Group::inB).map(Group::key))
                        .containsExactlyInAnyOrderElementsOf(after.keySet());
                for (Group group : diff.groups()) {
                    BigDecimal was = before.getOrDefault(group.key(), BigDecimal.ZERO);
                    BigDecimal is = after.getOrDefault(group.key(), BigDecimal.ZERO);
                    assertThat(Change.number(group.change(0).before()).orElse(BigDecimal.ZERO))
                            .isEqualByComparingTo(was);
                    assertThat(Change.number(group.change(0).after()).orElse(BigDecimal.ZERO))
                            .isEqualByComparingTo(is);
                    Ledger ledger = split.groups().getOrDefault(group.key(), new Ledger(group.change(0), List.of()));
                    ledger.entries().forEach(entry -> seen.add(entry.cause()));
                    assertThat(ledger.entries()).allMatch(entry -> entry.cause().hasRows());
                    assertThat(ledger.entries().stream()
                                    .map(Ledger.Entry::amount)
                                    .reduce(BigDecimal.ZERO, BigDecimal::add))
                            .isEqualByComparingTo(is.subtract(was));
                    assertThat(ledger.amount(Cause.LOOKUP))
                            .isEqualByComparingTo(between.getOrDefault(group.key(), BigDecimal.ZERO)
                                    .subtract(was));
                }
                MetricHistory history = new History(session, comparison, question)
                        .at(
                                List.of(
                                        comparison.a().withoutLookups(),
                                        comparison.b().withoutLookups()),
                                History.Pace.AT_ONCE,
                                Progress.silent());
                assertThat(Change.number(history.value(comparison.b(), 0)).orElse(BigDecimal.ZERO))
                        .isEqualByComparingTo(after.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add));
            }
        }
        assertThat(seen).contains(Cause.LOOKUP).hasSizeGreaterThan(1);
    }

    /** Its commits fall between those of the facts. Keys go missing, repeat and change. */
    private TestTable writeLookup(List<String> countries, boolean scd2, Random random) {
        TestTable table = TestTable.create(
                folder.resolve("lookup"),
                2,
                "code string, region string" + (scd2 ? ", dbt_valid_from timestamp, dbt_valid_to timestamp" : ""));
        Function<String, Stream<Row>> rows = code -> {
            if (!scd2) {
                return Stream.of(row(code, REGIONS[random.nextInt(4)]));
            }
            String change = RandomHistory.FIRST_DAY.plusDays(1 + random.nextInt(3))
                    + (random.nextBoolean() ? "T00:00:00" : "T09:30:00");
            return Stream.of(
                    row(
                            code,
                            REGIONS[random.nextInt(4)],
                            RandomHistory.FIRST_DAY.plusDays(random.nextInt(2)) + "T00:00:00",
                            change),
                    row(code, REGIONS[random.nextInt(4)], change, null));
        };
        table.append(countries.stream().flatMap(rows).toList());
        table.at(TestTable.START.plusSeconds(900));
        for (int step = 0; step < 12; step++) {
            String code = countries.get(random.nextInt(countries.size()));
            Row[] next = rows.apply(code).toArray(Row[]::new);
            switch (random.nextInt(5)) {
                case 0 -> table.append(next);
                case 1 -> table.deleteByEquality(List.of("code"), List.of(row(code)));
                default -> table.deleteByEquality(List.of("code"), List.of(row(code)), next);
            }
        }
        return table;
    }

    private static Map<List<@Nullable String>, BigDecimal> sums(
            TestTable facts, long snapshot, TestTable lookup, long asOf, boolean scd2, boolean filtered) {
        long moment = facts.iceberg().snapshot(asOf).timestampMillis();
        List<Oracle.StoredRow> others = lookup.oracle()
                .rows(lookup.metadata().snapshots().stream()
                        .filter(found -> found.timestampMillis() <= moment)
                        .max(Comparator.comparingLong(Snapshot::timestampMillis))
                        .orElseThrow()
                        .snapshotId());
        Map<List<@Nullable String>, BigDecimal> sums = new HashMap<>();
        for (Oracle.StoredRow fact : facts.oracle().rows(snapshot)) {
            List<@Nullable String> regions = new ArrayList<>();
            others.stream()
                    .filter(other -> Objects.equals(other.get(KEY), fact.get(RandomHistory.COUNTRY))
                            && (!scd2 || isValid(other, (LocalDate) fact.get(RandomHistory.DAY))))
                    .forEach(other -> regions.add((String) other.get(REGION)));
            if (regions.isEmpty()) {
                regions.add(null);
            }
            regions.stream()
                    .filter(region -> !filtered || (region != null && !region.equals("east")))
                    .forEach(region -> sums.merge(
                            Collections.singletonList(region),
                            requireNonNullElse((BigDecimal) fact.get(RandomHistory.AMOUNT), BigDecimal.ZERO),
                            BigDecimal::add));
        }
        return sums;
    }

    private static boolean isValid(Oracle.StoredRow version, @Nullable LocalDate day) {
        LocalDateTime to = (LocalDateTime) version.get(VALID_TO);
        return day != null
                && !day.atStartOfDay().isBefore((LocalDateTime) requireNonNull(version.get(VALID_FROM)))
                && (to == null || day.atStartOfDay().isBefore(to));
    }
}
