package io.driftscope.segment;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SegmentSearchTest {
    private static final List<String> DIMENSIONS = List.of("country", "channel", "status", "currency");

    /** Every combination, with a currency that follows from the country. */
    private static List<List<@Nullable String>> combinations() {
        List<List<@Nullable String>> all = new ArrayList<>();
        for (String country : Arrays.asList("US", "BR", "DE", "IN", "FR", null)) {
            for (String channel : List.of("web", "app", "store")) {
                for (String status : List.of("paid", "open", "test", "void")) {
                    all.add(Arrays.asList(country, channel, status, "of " + country));
                }
            }
        }
        return all;
    }

    private static SegmentResult inserted(ToIntFunction<List<@Nullable String>> rows) {
        CellTable cells = CellTable.ofSum(DIMENSIONS);
        for (List<@Nullable String> cell : combinations()) {
            int added = rows.applyAsInt(cell);
            cells.add(cell, Amount.sum(500, 5000), Amount.sum(500 + added, 5000 + (10.0 * added)));
            cells.addChange(null, cell, added);
        }
        return SegmentSearch.find(cells, Progress.silent());
    }

    private static SegmentResult rebuilt(ToDoubleFunction<List<@Nullable String>> factor) {
        Random random = new Random(1);
        CellTable cells = CellTable.ofSum(DIMENSIONS);
        for (List<@Nullable String> cell : combinations()) {
            double before = cell.contains("US") ? 90_000 : 1000;
            cells.add(
                    cell,
                    Amount.sum(9, before),
                    Amount.sum(9, before * factor.applyAsDouble(cell) * (1 + (0.01 * random.nextGaussian()))));
        }
        return SegmentSearch.find(cells, Progress.silent());
    }

    private static List<String> names(SegmentResult findings) {
        return findings.segments().stream()
                .map(segment -> segment.conditions().stream()
                        .map(c -> c.dimension() + "=" + c.value())
                        .collect(joining(" ")))
                .toList();
    }

    private static boolean has(List<@Nullable String> cell, String... values) {
        return cell.containsAll(List.of(values));
    }

    @Test
    void coversChangedRowsWithNoNeedlessCondition() {
        SegmentResult findings = inserted(cell -> has(cell, "BR", "web") ? 20 : 0);
        assertThat(names(findings)).containsExactly("country=BR channel=web");
        assertThat(findings.basis()).isEqualTo(SegmentResult.Basis.CHANGED_ROWS);
        assertThat(findings.segments().get(0).changedRows()).isEqualTo(80);
        assertThat(findings.segments().get(0).departure()).isEqualTo(800);
    }

    @Test
    void tellsApartTwoCausesThatShareAValue() {
        assertThat(names(inserted(cell -> has(cell, "BR", "web") || has(cell, "DE", "web") ? 20 : 0)))
                .containsExactlyInAnyOrder("country=BR channel=web", "country=DE channel=web");
    }

    @Test
    void namesTheWholeOfACauseThatHitItsPartsUnevenly() {
        assertThat(names(inserted(cell -> has(cell, "BR", "web") ? 300 : has(cell, "BR") ? 120 : 0)))
                .containsExactly("country=BR");
    }

    @Test
    void seesASegmentThroughANewDayButNamesNoneForTheDayAlone() {
        assertThat(names(inserted(cell -> has(cell, "IN", "app") ? 200 : 20)))
                .containsExactly("country=IN channel=app");
        assertThat(names(inserted(cell -> has(cell, "web") ? 30 : 20))).isEmpty();
    }

    @Test
    void nullIsAValue() {
        assertThat(names(inserted(cell -> cell.get(0) == null ? 9 : 0))).containsExactly("country=null");
    }

    @Test
    void countsSharedRowsOnce() {
        SegmentResult findings = inserted(cell -> has(cell, "BR") || has(cell, "test") ? 20 : 0);
        assertThat(names(findings)).containsExactly("status=test", "country=BR");
        assertThat(findings.segments()).extracting(Segment::changedRows).containsExactly(360L, 180L);
        assertThat(findings.segments().get(1).without())
                .containsExactly(findings.segments().get(0).conditions());
    }

    @Test
    void anUpdateIsCoveredOnlyWhenBothSidesMatch() {
        CellTable cells = CellTable.ofSum(DIMENSIONS);
        combinations().forEach(cell -> cells.add(cell, Amount.sum(500, 5000), Amount.sum(500, 5000)));
        for (String status : List.of("paid", "open", "test", "void")) {
            cells.addChange(List.of("DE", "web", status, "of DE"), List.of("DE", "app", status, "of DE"), 30);
        }
        assertThat(names(SegmentSearch.find(cells, Progress.silent()))).containsExactly("country=DE");
    }

    @Test
    void ranksByDepartureAndNotBySize() {
        SegmentResult findings = rebuilt(cell -> has(cell, "FR", "app") ? 0.6 : 1.05);
        assertThat(names(findings)).containsExactly("country=FR channel=app");
        assertThat(findings.generalMovement()).isBetween(0.04, 0.06);
        assertThat(names(rebuilt(cell -> 1.05))).isEmpty();
        assertThat(names(rebuilt(cell -> 100))).isEmpty();
    }

    @Test
    void namesWhatMovedEvenWhenItIsMostOfTheTable() {
        assertThat(names(rebuilt(cell -> has(cell, "store") ? 1 : 2)))
                .containsExactlyInAnyOrder("channel=web", "channel=app");
    }

    @Test
    void findsAShiftInTheMixOfARatio() {
        CellTable cells = CellTable.ofRatio(DIMENSIONS);
        for (List<@Nullable String> cell : combinations()) {
            double errors = has(cell, "IN") ? 90 : 10;
            double growth = has(cell, "IN") ? 4 : 1;
            cells.add(cell, new Amount(1, errors, 1000), new Amount(1, errors * growth, 1000 * growth));
        }
        SegmentResult findings = SegmentSearch.find(cells, Progress.silent());
        assertThat(names(findings)).containsExactly("country=IN");
        assertThat(findings.basis()).isEqualTo(SegmentResult.Basis.MIX);
    }

    @Test
    void copesWithNoCellsNoDimensionsAndNaN() {
        assertThat(SegmentSearch.find(CellTable.ofRatio(DIMENSIONS), Progress.silent())
                        .segments())
                .isEmpty();
        CellTable bare = CellTable.ofSum(List.of());
        bare.add(List.of(), Amount.sum(1, 1), Amount.sum(1, 2));
        assertThat(SegmentSearch.find(bare, Progress.silent()).segments()).isEmpty();
        assertThat(names(rebuilt(cell -> has(cell, "US", "web", "void") ? Double.NaN : has(cell, "DE") ? 2 : 1)))
                .containsExactly("country=DE");
    }

    @Test
    void readsASuccessRateByItsFailures() {
        Random random = new Random(2);
        CellTable cells = CellTable.ofRatio(DIMENSIONS);
        for (List<@Nullable String> cell : combinations()) {
            int failures = (has(cell, "DE", "app") ? 40 : 10) + random.nextInt(4);
            cells.add(
                    cell,
                    new Amount(1, 99_990 - random.nextInt(4), 100_000),
                    new Amount(1, 100_000 - failures, 100_000));
        }
        assertThat(names(SegmentSearch.find(cells, Progress.silent()))).containsExactly("country=DE channel=app");
    }

    @Test
    void tinyCellsThatRoundBackDoNotSplitASegment() {
        Random random = new Random(3);
        CellTable cells = CellTable.ofSum(DIMENSIONS);
        for (List<@Nullable String> cell : combinations()) {
            double before = has(cell, "store") ? 1 : 50 + random.nextInt(900);
            cells.add(cell, Amount.sum(1, before), Amount.sum(1, Math.rint(before * (has(cell, "FR") ? 1.25 : 1.02))));
        }
        assertThat(names(SegmentSearch.find(cells, Progress.silent()))).containsExactly("country=FR");
    }
}
