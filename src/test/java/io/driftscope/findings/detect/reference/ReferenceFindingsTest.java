package io.driftscope.findings.detect.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.driftscope.findings.Effect;
import io.driftscope.findings.Finding;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingsReport;
import io.driftscope.findings.TableForm;
import io.driftscope.testing.AskedFindings;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A catalogue that is rebuilt at uneven intervals, each time with a few more items. */
class ReferenceFindingsTest {
    private static final int OPENING_ITEMS = 400;
    private static final int BATCH = 12;
    private static final int LOADS = 7;
    private static final int LAST_BATCH = OPENING_ITEMS + (LOADS - 2) * BATCH;

    @TempDir
    private Path folder;

    private static long price(int item) {
        return 50L + new SplittableRandom(item).nextInt(20);
    }

    private static long lastBatchPrice() {
        return IntStream.range(LAST_BATCH, LAST_BATCH + BATCH)
                .mapToLong(ReferenceFindingsTest::price)
                .sum();
    }

    private static Row item(int id, int like, @Nullable Long price) {
        return Row.row(id, "Item " + like, "Maker " + like % 40, price);
    }

    private static Row item(int id) {
        return item(id, id, price(id));
    }

    /** @param last each item as the last load has it */
    private FindingsReport search(IntFunction<Stream<Row>> last) {
        TestTable table =
                TestTable.create(folder.resolve("items"), 2, "item_id int, title string, maker string, price long");
        for (int load = 0; load < LOADS; load++) {
            IntFunction<Stream<Row>> rows = load == LOADS - 1 ? last : id -> Stream.of(item(id));
            table.at(TestTable.START.plus(Duration.ofDays((long) load * load)))
                    .rebuild(IntStream.range(0, OPENING_ITEMS + load * BATCH)
                            .boxed()
                            .flatMap(rows::apply)
                            .toList());
        }
        return new AskedFindings(new Driftscope(folder.resolve("home")), table.folder(), "main~2").on("sum(price)");
    }

    private static double effectOf(FindingsReport report, FindingCode code) {
        assertThat(report.all().map(Finding::code)).containsExactly(code);
        return report.findings()
                .get(0)
                .effect()
                .flatMap(Effect::amount)
                .orElseThrow()
                .doubleValue();
    }

    @Test
    void newItemsAndAnEditByHandAreRoutine() {
        FindingsReport report = search(id -> Stream.of(id == 7 ? item(id, id, 80L) : item(id)));

        assertThat(report.roles().orElseThrow().form()).isEqualTo(TableForm.REFERENCE);
        assertThat(report.all()).isEmpty();
    }

    @Test
    void aBatchWithoutPricesIsEstimatedFromEarlierBlocks() {
        FindingsReport report = search(id -> Stream.of(id < LAST_BATCH ? item(id) : item(id, id, null)));

        assertThat(effectOf(report, FindingCode.NULL_FLOOD))
                .isCloseTo((double) -lastBatchPrice(), withinPercentage(10));
    }

    @Test
    void aBatchInCentsIsAChangeOfUnit() {
        FindingsReport report = search(id -> Stream.of(id < LAST_BATCH ? item(id) : item(id, id, 100 * price(id))));

        assertThat(effectOf(report, FindingCode.UNIT_CHANGE)).isCloseTo(99.0 * lastBatchPrice(), withinPercentage(2));
    }

    @Test
    void oneValueFarAboveAllOthersIsFound() {
        FindingsReport report = search(id -> Stream.of(id == LAST_BATCH ? item(id, id, 90_000L) : item(id)));

        assertThat(effectOf(report, FindingCode.VALUE_SHIFT))
                .isCloseTo(90_000.0 - price(LAST_BATCH), withinPercentage(1));
    }

    @Test
    void rowsThatComeAgainUnderNewKeysAreAReplayAndNotExtraRows() {
        FindingsReport report =
                search(id -> id < 100 ? Stream.of(item(id), item(id + 10_000, id, price(id))) : Stream.of(item(id)));

        assertThat(effectOf(report, FindingCode.REPLAYED_BATCH)).isEqualTo((double)
                IntStream.range(0, 100).mapToLong(ReferenceFindingsTest::price).sum());
    }
}
