package io.driftscope.findings.detect.series;

import static io.driftscope.findings.detect.series.RegionSales.BAD_DAY;
import static io.driftscope.findings.detect.series.RegionSales.LAST_DAY;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.driftscope.findings.Course;
import io.driftscope.findings.Detail;
import io.driftscope.findings.Effect;
import io.driftscope.findings.Evidence;
import io.driftscope.findings.Finding;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingsReport;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.TableForm;
import io.driftscope.testing.AskedFindings;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeriesFindingsTest {
    private static final String ORDERS = "sum(orders)";
    private static final int EAST = 2;

    @TempDir
    private Path folder;

    private FindingsReport search(String metric, BiConsumer<Integer, List<RegionSales.Sale>> fault) {
        TestTable table = RegionSales.rebuilt(folder.resolve("sales"), fault);
        return new AskedFindings(new Driftscope(folder.resolve("home")), table.folder(), "main~4").on(metric);
    }

    private static BiConsumer<Integer, List<RegionSales.Sale>> each(
            Predicate<RegionSales.Sale> which, Consumer<RegionSales.Sale> change) {
        return (newest, sales) -> sales.stream().filter(which).forEach(change);
    }

    /** The only finding, which began with the load of the bad day. */
    private static Finding only(FindingsReport report, FindingCode code, String... segment) {
        assertThat(report.all().map(AskedFindings::describe)).hasSize(1);
        Finding finding = report.all().findFirst().orElseThrow();
        assertThat(finding.code()).isEqualTo(code);
        assertThat(finding.began().time()).isEqualTo(RegionSales.nightAfter(BAD_DAY));
        assertThat(finding.segment().filters()).containsExactly(segment);
        return finding;
    }

    private static double effect(Finding finding) {
        return finding.effect().flatMap(Effect::amount).orElseThrow().doubleValue();
    }

    private static long eastOrders(int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToLong(day -> RegionSales.orders(day, EAST))
                .sum();
    }

    private static long allOrders(int day) {
        return IntStream.range(0, RegionSales.REGIONS.size())
                .mapToLong(region -> RegionSales.orders(day, region))
                .sum();
    }

    @Test
    void weekendsNudgesAndAnIncompleteLastDayAreRoutine() {
        FindingsReport report = search(
                ORDERS,
                (newest, sales) -> sales.forEach(sale -> sale.orders = sale.day == newest
                        ? requireNonNull(sale.orders) / 20
                        : requireNonNull(sale.orders) + (newest + sale.day) % 3));

        assertThat(report.all()).isEmpty();
        assertThat(report.roles())
                .contains(new FindingsReport.Roles(TableForm.TIME_SERIES, List.of("day", "region"), List.of("day")));
    }

    @Test
    void anExtraDigitInARunningTotalIsNamedByItsRegionAndNotItsCode() {
        Finding finding = only(
                search("sum(orders_to_date)", each(sale -> sale.is("East", BAD_DAY), sale -> sale.toDate *= 10)),
                FindingCode.VALUE_SHIFT,
                "region = 'East'");

        Effect.Estimate range = finding.effect().flatMap(Effect::estimate).orElseThrow();
        assertThat(range.method()).isEqualTo(Effect.Method.OWN_SERIES);
        assertThat(BigDecimal.valueOf(9 * eastOrders(0, BAD_DAY))).isBetween(range.low(), range.high());
        assertThat(finding.evidence().usual().inside())
                .isEqualTo(new Evidence.Figure(Long.toString(eastOrders(0, BAD_DAY - 1)), 1));
        assertThat(finding.evidence().now().inside())
                .isEqualTo(new Evidence.Figure(Long.toString(10 * eastOrders(0, BAD_DAY)), 1));
        assertThat(finding.course().state()).isEqualTo(Course.State.ENDED);
    }

    @Test
    void aSmallTypoShowsBecauseTheRunningTotalNoLongerGrowsByIt() {
        Finding finding = only(
                search(
                        ORDERS,
                        each(
                                sale -> sale.is("East", BAD_DAY),
                                sale -> sale.orders = requireNonNull(sale.orders) + 300)),
                FindingCode.VALUE_SHIFT,
                "region = 'East'");

        assertThat(finding.columns()).map(TableColumn::name).containsExactly("orders");
        assertThat(effect(finding)).isCloseTo(300, withinPercentage(25));
    }

    @Test
    void aCellThatTheNextLoadCorrectsIsRepairedAndItsCorrectionIsNoFinding() {
        Finding finding = only(
                search(
                        ORDERS,
                        (newest, sales) -> each(
                                        sale -> newest == BAD_DAY && sale.is("East", BAD_DAY),
                                        sale -> sale.orders = 50_000L)
                                .accept(newest, sales)),
                FindingCode.VALUE_SHIFT,
                "region = 'East'");

        assertThat(finding.course().state()).isEqualTo(Course.State.REPAIRED);
        assertThat(effect(finding)).isZero();
    }

    @Test
    void anotherUnitFromOneDayOnIsOneOngoingFinding() {
        Finding finding = only(
                search(
                        ORDERS,
                        each(sale -> sale.day >= BAD_DAY, sale -> sale.orders = 1000 * requireNonNull(sale.orders))),
                FindingCode.UNIT_CHANGE);

        assertThat(finding.runs()).hasSize(3);
        assertThat(effect(finding))
                .isCloseTo(
                        999.0
                                * IntStream.rangeClosed(BAD_DAY, LAST_DAY)
                                        .mapToLong(SeriesFindingsTest::allOrders)
                                        .sum(),
                        withinPercentage(1));
    }

    @Test
    void nullsOfOneRegionAreEstimatedFromItsOwnSeries() {
        Finding finding = only(
                search(ORDERS, each(sale -> sale.day >= BAD_DAY && sale.code == EAST + 1, sale -> sale.orders = null)),
                FindingCode.NULL_FLOOD,
                "region = 'East'");

        assertThat(effect(finding)).isCloseTo((double) -eastOrders(BAD_DAY, LAST_DAY), withinPercentage(15));
    }

    @Test
    void aRegionThatStopsReportingIsMissing() {
        Finding finding = only(
                search(ORDERS, (newest, sales) -> sales.removeIf(sale -> sale.day >= BAD_DAY && sale.code == EAST + 1)),
                FindingCode.MISSING_ROWS,
                "region = 'East'");

        assertThat(effect(finding)).isCloseTo((double) -eastOrders(BAD_DAY, LAST_DAY), withinPercentage(15));
        assertThat(finding.evidence().usual().inside().rows()).isEqualTo(3);
        assertThat(finding.evidence().now().inside().rows()).isZero();
    }

    @Test
    void aDayThatNeverCameIsBlamedOnTheLoadThatWasToBringIt() {
        Finding finding = only(
                search(ORDERS, (newest, sales) -> sales.removeIf(sale -> sale.day == BAD_DAY)),
                FindingCode.MISSING_ROWS);

        assertThat(effect(finding)).isCloseTo((double) -allOrders(BAD_DAY), withinPercentage(15));
    }

    @Test
    void aNewNameInTheNewRowsSucceedsTheOldOne() {
        Finding finding = only(
                search(
                        "count(*) FILTER (WHERE region = 'East')",
                        each(sale -> sale.day >= BAD_DAY && sale.code == EAST + 1, sale -> sale.region = "Orient")),
                FindingCode.RELABELLED_CATEGORY,
                "region = 'Orient'");

        assertThat(finding.detail())
                .isEqualTo(new Detail.Spellings(List.of(new Detail.Spellings.Spelling("East", "Orient"))));
        assertThat(effect(finding)).isEqualTo(-3);
    }

    @Test
    void aNewCodeInTheNewRowsIsARelabelling() {
        Finding finding = only(
                search(
                        "count(*) FILTER (WHERE code = 3)",
                        each(sale -> sale.day >= BAD_DAY && sale.code == EAST + 1, sale -> sale.code = 33)),
                FindingCode.RELABELLED_CATEGORY,
                "region = 'East'");

        assertThat(effect(finding)).isEqualTo(-3);
    }

    @Test
    void aRowOfTotalsIsExtra() {
        Finding finding = only(
                search(
                        ORDERS,
                        (newest, sales) -> IntStream.rangeClosed(BAD_DAY, newest)
                                .forEach(day -> {
                                    RegionSales.Sale total = new RegionSales.Sale(day, 0);
                                    total.region = "Total";
                                    total.code = 99;
                                    total.orders = 4_000L;
                                    sales.add(total);
                                })),
                FindingCode.EXTRA_ROWS,
                "region = 'Total'");

        assertThat(effect(finding)).isEqualTo(12_000);
    }

    @Test
    void aDayWithTheValuesOfTheDayBeforeIsAReplay() {
        Finding finding = only(
                search(ORDERS, each(sale -> sale.day == BAD_DAY, sale -> {
                    RegionSales.Sale before = new RegionSales.Sale(BAD_DAY - 1, sale.code - 1);
                    sale.orders = before.orders;
                    sale.toDate = before.toDate;
                    sale.price = before.price;
                })),
                FindingCode.REPLAYED_BATCH);

        assertThat(finding.evidence().now().inside()).isEqualTo(new Evidence.Figure("6", 12));
    }

    @ParameterizedTest
    @ValueSource(ints = {365, -365, -1})
    void aWrongDateIsTheCauseAndNotTheGapOrTheCopiesThatItLeaves(int offset) {
        Finding finding = only(
                search(
                        "count(*) FILTER (WHERE day = DATE '" + RegionSales.date(BAD_DAY) + "')",
                        each(sale -> sale.day == BAD_DAY, sale -> sale.date = RegionSales.date(BAD_DAY + offset))),
                FindingCode.TIME_SHIFT);

        assertThat(finding.detail()).isEqualTo(new Detail.Offset(Duration.ofDays(offset), Optional.empty()));
        assertThat(effect(finding)).isEqualTo(-6);
    }

    @Test
    void aRowWithoutADateIsNamedByItsRegion() {
        Finding finding = only(
                search("count(day)", each(sale -> sale.is("East", BAD_DAY), sale -> sale.date = null)),
                FindingCode.NULL_FLOOD,
                "region = 'East'");

        assertThat(effect(finding)).isEqualTo(-1);
    }

    @Test
    void aRegionThatIsSplitThroughTheHistoryIsOneRelabelling() {
        Finding finding = only(
                search("sum(orders) FILTER (WHERE region = 'East')", (newest, sales) -> {
                    for (int day = 0; day <= newest && newest >= BAD_DAY; day++) {
                        for (int part = 1; part <= 2; part++) {
                            RegionSales.Sale half = new RegionSales.Sale(day, EAST);
                            half.region = "East " + part;
                            half.code = 30 + part;
                            half.orders = part == 1 ? 100 : requireNonNull(half.orders) - 100;
                            half.toDate = part == 1 ? 100L * (day + 1) : half.toDate - 100L * (day + 1);
                            half.price += part;
                            sales.add(half);
                        }
                    }
                    sales.removeIf(sale -> newest >= BAD_DAY && sale.region.equals("East"));
                }),
                FindingCode.RELABELLED_CATEGORY,
                "region = 'East'");

        assertThat(effect(finding)).isEqualTo((double) -eastOrders(0, LAST_DAY));
    }

    @Test
    void aLargeRevisionIsToldFromTheNudgesThatCameWithIt() {
        Finding finding = only(
                search(
                        ORDERS,
                        (newest, sales) -> sales.forEach(sale -> sale.orders = sale.code == EAST + 1
                                ? requireNonNull(sale.orders) * (newest >= BAD_DAY ? 100 : 1)
                                : requireNonNull(sale.orders) + (newest + sale.day) % 3)),
                FindingCode.UNIT_CHANGE,
                "region = 'East'");

        assertThat(effect(finding)).isEqualTo(99.0 * eastOrders(0, LAST_DAY));
    }

    @Test
    void aDroppedDayStandsOutInATableThatDropsItsOldestEveryNight() {
        Finding finding = only(
                search(
                        ORDERS,
                        (newest, sales) -> sales.removeIf(
                                sale -> sale.day < newest - 29 || (newest >= BAD_DAY && sale.day == 25))),
                FindingCode.DROPPED_PARTITION);

        assertThat(effect(finding)).isEqualTo((double) -allOrders(25));
    }

    @Test
    void withOneLoadBeforeItTheDaysWithinTheTableAreTheBaseline() {
        TestTable table = TestTable.create(folder.resolve("sales"), 2, RegionSales.COLUMNS);
        IntFunction<Stream<RegionSales.Sale>> sales =
                day -> IntStream.range(0, 6).mapToObj(region -> new RegionSales.Sale(day, region));
        table.at(RegionSales.nightAfter(BAD_DAY - 1))
                .append(IntStream.range(0, BAD_DAY)
                        .boxed()
                        .flatMap(sales::apply)
                        .map(RegionSales.Sale::row)
                        .toList());
        List<RegionSales.Sale> bad = sales.apply(BAD_DAY).toList();
        bad.get(EAST).orders = 0L;
        table.at(RegionSales.nightAfter(BAD_DAY))
                .append(bad.stream().map(RegionSales.Sale::row).toList());

        FindingsReport report =
                new AskedFindings(new Driftscope(folder.resolve("home")), table.folder(), "main~1").on(ORDERS);

        only(report, FindingCode.VALUE_SHIFT, "region = 'East'");
        assertThat(report.baseline().state()).isEqualTo(FindingsReport.Baseline.State.DAYS_WITHIN_TABLE);
    }
}
