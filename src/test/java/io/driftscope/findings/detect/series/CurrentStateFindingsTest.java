package io.driftscope.findings.detect.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.driftscope.findings.Effect;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingsReport;
import io.driftscope.findings.TableForm;
import io.driftscope.testing.AskedFindings;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CurrentStateFindingsTest {
    private static final int ACCOUNTS = 60;
    private static final int DAYS = 10;

    @TempDir
    private Path folder;

    private static long balance(int day, int account) {
        return 1_000L * (account + 1) + new SplittableRandom(1000L * day + account).nextInt(200);
    }

    @Test
    void aTableOfOneDayAtATimeIsJudgedByItsRuns() {
        TestTable table = TestTable.create(
                folder.resolve("balances"), 2, "as_of date, account string, branch string, balance long");
        for (int day = 0; day < DAYS; day++) {
            int today = day;
            table.at(RegionSales.nightAfter(day))
                    .rebuild(IntStream.range(0, ACCOUNTS)
                            .mapToObj(account -> Row.row(
                                    RegionSales.date(today).toString(),
                                    "A" + account,
                                    RegionSales.REGIONS.get(account % 6),
                                    balance(today, account) * (today >= DAYS - 2 && account % 6 == 1 ? 100 : 1)))
                            .toList());
        }

        FindingsReport report =
                new AskedFindings(new Driftscope(folder.resolve("home")), table.folder(), "main~3").on("sum(balance)");

        assertThat(report.roles().orElseThrow().form()).isEqualTo(TableForm.CURRENT_STATE);
        assertThat(report.all()).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo(FindingCode.UNIT_CHANGE);
            assertThat(finding.segment().filters()).containsExactly("branch = 'South'");
            assertThat(finding.began().time()).isEqualTo(RegionSales.nightAfter(DAYS - 2));
            assertThat(finding.effect().flatMap(Effect::amount).orElseThrow().doubleValue())
                    .isCloseTo(
                            99.0
                                    * IntStream.range(0, ACCOUNTS)
                                            .filter(account -> account % 6 == 1)
                                            .mapToLong(account -> balance(DAYS - 1, account))
                                            .sum(),
                            withinPercentage(1));
        });
    }
}
