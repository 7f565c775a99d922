package io.driftscope.findings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.file.Folders;
import io.driftscope.report.findings.FindingText;
import io.driftscope.report.findings.FindingsText;
import io.driftscope.report.findings.ProofSql;
import io.driftscope.testing.AskedFindings;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.planted.EventField;
import io.driftscope.testing.planted.EventRow;
import io.driftscope.testing.planted.PlantedFault;
import io.driftscope.testing.planted.PlantedTable;
import io.driftscope.testing.planted.TableDesign;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One fault of each kind, each in a table of a random design. Set {@code driftscope.findings.seed} to try other tables. */
// Ordinals only index arrays and vary the seeds.
@SuppressWarnings("EnumOrdinal")
class FindingsPropertyTest {
    private static final long SEED = Long.getLong("driftscope.findings.seed", 0);
    /** The search is repeated for one table in this many, as that costs as much as the first search. */
    private static final int TABLES_PER_REPEAT = 4;

    @TempDir
    Path folder;

    static Stream<Arguments> faults() {
        return Stream.concat(
                Stream.of(FindingCode.values()).map(code -> Arguments.of(code, false)),
                Stream.of(FindingCode.REPLAYED_BATCH, FindingCode.NULL_FLOOD).map(code -> Arguments.of(code, true)));
    }

    @ParameterizedTest(name = "{0}, repaired: {1}")
    @MethodSource("faults")
    void whatIsSaidOfAFaultIsTrue(FindingCode code, boolean repaired) throws IOException {
        long seed = SEED + code.ordinal() + (repaired ? FindingCode.values().length : 0);
        TableDesign design = TableDesign.draw(
                seed,
                drawn -> PlantedFault.fits(code, drawn) && (!repaired || drawn.writer() != TableDesign.Writer.STREAM));
        PlantedTable table = PlantedTable.with(code, repaired, design, folder.resolve("events"));
        AskedFindings asked = table.asked(folder.resolve("home"));

        FindingsText text = asked.inWords(table.sumOfAmounts());

        assertThat(text.report().all().filter(table::isFoundBy))
                .as("%s in %s", described(text.report()), table)
                .hasSize(1);
        assertThat(described(text.report())).as("The findings of %s", table).hasSize(1);
        Finding finding = text.report().all().findFirst().orElseThrow();
        assertFiguresAreProved(table, finding, asked.driftscope());
        assertEffectIsTrueOrMarked(table, text.of(finding), EventRow::amountOf);
        new FindingSentences(table, text.of(finding)).assertTrue();
        if (seed % TABLES_PER_REPEAT == 0) {
            damage(folder.resolve("home"), new Random(seed));
            FindingsText again = asked.inWords("count(DISTINCT " + design.sqlOf(EventField.CUSTOMER) + ")");

            assertThat(described(again.report())).isEqualTo(described(text.report()));
            FindingText same = again.of(again.report().all().findFirst().orElseThrow());
            assertThat(same.evidence()).isEqualTo(text.of(finding).evidence());
            assertEffectIsTrueOrMarked(
                    table,
                    same,
                    rows -> BigDecimal.valueOf(rows.stream()
                            .map(row -> row.get(EventField.CUSTOMER))
                            .distinct()
                            .count()));
        }
    }

    private static List<String> described(FindingsReport report) {
        return report.all().map(AskedFindings::describe).sorted().toList();
    }

    /** The proof SQL, the evidence and the generator's rows must all agree. */
    private static void assertFiguresAreProved(PlantedTable table, Finding finding, Driftscope driftscope) {
        JsonNode result = driftscope
                .run("sql", table.folder().toString(), ProofSql.local(finding), "--format", "json")
                .json();
        Map<String, String> proved = new TreeMap<>();
        for (JsonNode row : result.path("rows")) {
            int last = row.size() - 1;
            proved.put(
                    row.get(0).asText() + " "
                            + (last == 2 ? "inside" : row.get(1).asText()),
                    figure(
                            new BigDecimal(row.get(last - 1).asText("0")),
                            row.get(last).asLong()));
        }
        GeneratedRows rows = new GeneratedRows(table, finding);
        List<Evidence.Reading> readings = finding.evidence().readings().toList();
        for (int index = 0; index < readings.size(); index++) {
            Evidence.Reading reading = readings.get(index);
            for (boolean inside : List.of(true, false)) {
                String name = List.of("usual", "now", "since").get(index) + (inside ? " inside" : " outside");
                GeneratedRows.Counted counted = rows.figure(reading, inside);
                Evidence.Figure stated =
                        inside ? reading.inside() : reading.outside().orElse(new Evidence.Figure(null, 0));
                assertThat(List.of(
                                proved.getOrDefault(name, figure(BigDecimal.ZERO, 0)),
                                figure(stated.amount(), stated.rows())))
                        .as("%s of %s", name, table)
                        .containsOnly(figure(counted.value(), counted.rows()));
            }
        }
    }

    private static String figure(BigDecimal value, long rows) {
        return value.stripTrailingZeros().toPlainString() + " of " + rows;
    }

    private static void assertEffectIsTrueOrMarked(
            PlantedTable table, FindingText text, Function<List<EventRow>, BigDecimal> metric) {
        Optional<Effect> effect = text.finding().effect();
        BigDecimal amount = effect.flatMap(Effect::amount).orElse(BigDecimal.ZERO);
        Optional<Effect.Estimate> estimate = effect.flatMap(Effect::estimate);
        if (estimate.isEmpty()) {
            assertThat(amount).as("The exact effect in %s", table).isEqualByComparingTo(table.trueEffect(metric));
            assertThat(text.effect().orElse("")).doesNotContain("≈");
        } else if (amount.signum() != 0) {
            assertThat(amount).isBetween(estimate.get().low(), estimate.get().high());
            assertThat(amount.signum()).isEqualTo(table.trueEffect(metric).signum());
            assertThat(text.effect().orElseThrow()).startsWith("≈");
            assertThat(text.headline()).containsIgnoringCase("about");
            assertThat(text.estimate()).isPresent();
        }
    }

    /** Leaves a third of the cache's files, cuts a third short and removes the rest. */
    private static void damage(Path home, Random random) throws IOException {
        try (Stream<Path> tree = Files.walk(Folders.under(home).cache())) {
            List<Path> files = tree.filter(Files::isRegularFile).sorted().toList();
            assertThat(files).isNotEmpty();
            for (Path file : files) {
                int fate = random.nextInt(3);
                if (fate == 1) {
                    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));
                } else if (fate == 2) {
                    Files.delete(file);
                }
            }
        }
    }
}
