package io.driftscope.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.task.Progress;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** Prints the figures of docs/segments.md. Its name keeps it out of the ordinary test run. */
class SegmentBenchmark {
    private final long firstSeed = Long.getLong("seed", 2_000_000);
    private final int tables = Integer.getInteger("tables", 400);

    @Test
    void beatsTheBaseline() {
        System.out.println("| Scenario | F1 | Sums | Ratios | Adtributor | False alarms | Adtributor's |");
        for (Planter.Scenario scenario : Planter.Scenario.values()) {
            score(scenario.name(), (seed, causes) -> new Planter(seed, scenario).plant(causes));
        }
        score("TRAFFIC", (seed, causes) -> new TrafficPlanter(seed).plant(causes));
    }

    private void score(String scenario, BiFunction<Long, Integer, Planted> planter) {
        Score all = new Score();
        Score sums = new Score();
        Score ratios = new Score();
        Score baseline = new Score();
        int alarms = 0;
        int baselineAlarms = 0;
        for (long seed = firstSeed; seed < firstSeed + tables; seed++) {
            Planted table = planter.apply(seed, 1 + (int) (seed / 2 % 2));
            Set<Set<Segment.Condition>> found = table.search();
            all.add(table.causes(), found);
            (table.ratio() ? ratios : sums).add(table.causes(), found);
            baseline.add(table.causes(), Adtributor.search(table));
            Planted healthy = planter.apply(seed, 0);
            alarms += healthy.search().isEmpty() ? 0 : 1;
            baselineAlarms += Adtributor.search(healthy).isEmpty() ? 0 : 1;
        }
        System.out.printf(
                Locale.ROOT,
                "| %s | %.3f | %.3f | %.3f | %.3f | %d of %d | %d |%n",
                scenario,
                all.f1(),
                sums.f1(),
                ratios.f1(),
                baseline.f1(),
                alarms,
                tables,
                baselineAlarms);
        assertThat(all.f1()).isGreaterThan(baseline.f1());
    }

    @Test
    void timeGrowsWithTheCells() {
        for (int draws : new int[] {20_000, 50_000, 200_000}) {
            Planted table = new Planter(firstSeed + 1, Planter.Scenario.NOISE).plant(2, 12, draws);
            long start = System.nanoTime();
            CellTable cells = table.cells();
            long built = System.nanoTime();
            SegmentResult findings = SegmentSearch.find(cells, Progress.silent());
            System.out.printf(
                    Locale.ROOT,
                    "%,d cells of 12 dimensions: %.2f s to build, %.2f s to search%n",
                    table.rows().size(),
                    (built - start) / 1e9,
                    (System.nanoTime() - built) / 1e9);
            assertThat(findings.segments()).isNotEmpty();
        }
    }
}
