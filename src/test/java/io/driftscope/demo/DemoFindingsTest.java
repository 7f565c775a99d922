package io.driftscope.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.driftscope.findings.Course;
import io.driftscope.findings.Effect;
import io.driftscope.findings.Finding;
import io.driftscope.findings.FindingsReport;
import io.driftscope.task.Progress;
import io.driftscope.testing.AskedFindings;
import io.driftscope.testing.Driftscope;
import io.driftscope.timeline.Run;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoFindingsTest {
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2026-04-24T13:45:00Z"), ZoneOffset.UTC);

    private static Path lake;
    private static Driftscope driftscope;

    @BeforeAll
    static void writeLake(@TempDir Path folder) {
        lake = folder.resolve("lake");
        new DemoLake(CLOCK).write(lake, Progress.silent());
        driftscope = new Driftscope(folder.resolve("home"), CLOCK);
    }

    @Test
    void theReplayThatAHoldsLeadsWithItsOriginAndItsRepair() {
        FindingsReport report = asked("analytics/orders", "13:10").on("sum(net_revenue)");
        WrittenTable orders = WrittenTable.open(lake.resolve("analytics/orders"));
        BigDecimal copies = WrittenTable.revenueOf(orders.rowsAt(at("12:58")))
                .subtract(WrittenTable.revenueOf(orders.rowsAt(at("12:57"))));
        Finding replay = report.findings().get(0);

        assertThat(report.baseline().state()).isEqualTo(FindingsReport.Baseline.State.ENOUGH);
        assertThat(summaries(report))
                .containsExactly(
                        "replayed-batch [country = 'BR', channel = 'web'] 2026-04-24T12:58:00Z",
                        "restatement [country = 'DE', product_line = 'hardware'] 2026-04-24T13:25:00Z",
                        "late-arrivals [country = 'IN', payment = 'invoice'] 2026-04-24T13:14:00Z");
        assertThat(replay.precedesA()).isTrue();
        assertThat(replay.course().state()).isEqualTo(Course.State.REPAIRED);
        assertThat(replay.course().repair().map(Run::time)).contains(at("13:32"));
        assertThat(replay.effect().flatMap(Effect::amount).orElseThrow()).isEqualByComparingTo(copies.negate());
        assertThat(replay.effect().flatMap(Effect::estimate)).isEmpty();
    }

    @Test
    void thePaymentsLackOneProvidersAmountsInTheLastLoad() {
        FindingsReport report = asked("analytics/payments", "main~7").on("sum(amount)");
        List<Record> payments =
                WrittenTable.open(lake.resolve("analytics/payments")).rows();
        List<Record> lacking =
                payments.stream().filter(row -> row.getField("amount") == null).toList();
        double average = payments.stream()
                .filter(row -> row.getField("amount") != null)
                .mapToDouble(row -> ((BigDecimal) row.getField("amount")).doubleValue())
                .average()
                .orElseThrow();
        Finding flood = report.findings().get(0);

        assertThat(summaries(report)).containsExactly("null-flood [psp = 'adyen'] 2026-04-24T02:00:00Z");
        assertThat(lacking).allMatch(row -> row.getField("psp").equals("adyen"));
        assertThat(flood.changedRows()).hasValue(lacking.size());
        assertThat(flood.effect().flatMap(Effect::estimate)).isPresent();
        assertThat(flood.effect().flatMap(Effect::amount).orElseThrow().doubleValue())
                .isCloseTo(-average * lacking.size(), withinPercentage(15));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            analytics/sessions           | main~4 | deleted-rows [device = 'headless'] 2026-04-24T08:30:00Z
            raw/order_events             | main~2 | replayed-batch [country = 'BR', channel = 'web'] 2026-04-24T12:57:00Z
            snapshots/customers_snapshot | main~5 | replayed-batch [] 2026-04-21T02:03:00Z
            """)
    void theOtherTablesShowOnlyWhatHappenedToThem(String table, String from, String finding) {
        assertThat(summaries(asked(table, from).withoutMetric())).containsExactly(finding);
    }

    private static AskedFindings asked(String table, String from) {
        return new AskedFindings(driftscope, lake.resolve(table), from);
    }

    private static List<String> summaries(FindingsReport report) {
        return report.all()
                .map(finding -> finding.code().id() + " " + finding.segment().filters() + " "
                        + finding.began().time())
                .toList();
    }

    private static Instant at(String time) {
        return Instant.parse("2026-04-24T" + time + ":00Z");
    }
}
