package io.driftscope.benchmark;

import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingsReport;
import io.driftscope.testing.AskedFindings;
import io.driftscope.testing.planted.PlantedFault;
import io.driftscope.testing.planted.PlantedTable;
import io.driftscope.testing.planted.TableDesign;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/** How many planted faults the findings name rightly, and how many healthy tables they accuse, beside a three-sigma monitor. */
record FindingsQualityScenario(Bench bench, Scoreboard board) {
    private static final String MONITOR = "A three-sigma monitor";
    private static final long DEFAULT_SEED = 70_000;
    private static final int TABLES_PER_FAULT = 3;
    private static final int HEALTHY_TABLES = 60;
    private static final int HEALTHY_TABLES_PER_ALARM = 20;
    /** The share of the faults that must have the right code, run and segment. */
    private static final double MIN_RECALL = 0.9;

    /** Of one table. For a healthy one, any finding or alert counts. */
    private record Outcome(boolean found, boolean alerted) {}

    /** {@code DRIFTSCOPE_BENCHMARK_SEED} chooses other tables. What went wrong on which is written to standard error. */
    void run() throws Exception {
        long seed = Optional.ofNullable(System.getenv("DRIFTSCOPE_BENCHMARK_SEED"))
                .map(Long::parseLong)
                .orElse(DEFAULT_SEED);
        Path folder = Files.createTempDirectory(bench.folder(), "findings-quality");
        List<Outcome> faulty = new ArrayList<>();
        List<Outcome> healthy = new ArrayList<>();
        try {
            for (FindingCode code : FindingCode.values()) {
                for (int count = 0; count < TABLES_PER_FAULT; count++) {
                    TableDesign design = TableDesign.draw(seed++, drawn -> PlantedFault.fits(code, drawn));
                    faulty.add(
                            judge(PlantedTable.with(code, false, design, folder.resolve("t" + design.seed())), folder));
                }
            }
            while (healthy.size() < HEALTHY_TABLES) {
                TableDesign design = TableDesign.draw(seed++, any -> true);
                healthy.add(judge(PlantedTable.healthy(design, folder.resolve("t" + design.seed())), folder));
            }
        } finally {
            Bench.delete(folder);
        }
        long needed = (long) Math.ceil(MIN_RECALL * faulty.size());
        long allowed = HEALTHY_TABLES / HEALTHY_TABLES_PER_ALARM;
        score(
                "Planted faults with the right code, run and segment",
                faulty,
                MONITOR + ", right run only",
                "≥ " + needed,
                found -> found >= needed);
        score("Healthy tables with any finding", healthy, MONITOR, "≤ " + allowed, found -> found <= allowed);
    }

    private void score(String work, List<Outcome> outcomes, String peer, String target, IntPredicate met) {
        int found = (int) outcomes.stream().filter(Outcome::found).count();
        long alerted = outcomes.stream().filter(Outcome::alerted).count();
        String all = " of " + outcomes.size();
        board.row(work, found + all, peer, alerted + all, "", target, met.test(found));
    }

    private static Outcome judge(PlantedTable table, Path folder) {
        FindingsReport report = table.asked(folder.resolve("home")).on(table.sumOfAmounts());
        Set<Instant> alerts = ThreeSigmaMonitor.alerts(table);
        boolean isFaulty = table.fault().isPresent();
        Outcome outcome = isFaulty
                ? new Outcome(
                        report.all().anyMatch(table::isFoundBy),
                        alerts.contains(table.began().time()))
                : new Outcome(report.all().findAny().isPresent(), !alerts.isEmpty());
        if (outcome.found() != isFaulty || report.all().count() > 1) {
            System.err.println(
                    table + " has " + report.all().map(AskedFindings::describe).toList());
        }
        return outcome;
    }
}
