package io.driftscope.findings.shape;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.findings.FindingsReport;
import io.driftscope.findings.TableForm;
import io.driftscope.testing.AskedFindings;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyInferenceTest {
    private static final LocalDate FIRST = LocalDate.of(2024, 1, 1);
    private static final int DAYS = 20;

    @TempDir
    private Path folder;

    /** @param rows those of a day. The last day is a load of its own */
    private FindingsReport.Roles rolesOf(Schema schema, IntFunction<Stream<Row>> rows) {
        TestTable table = TestTable.create(folder.resolve("table"), 2, schema);
        table.append(IntStream.range(0, DAYS).boxed().flatMap(rows::apply).toList());
        table.append(rows.apply(DAYS).toList());
        return new AskedFindings(new Driftscope(folder.resolve("home")), table.folder(), "main~1")
                .withoutMetric()
                .roles()
                .orElseThrow();
    }

    private static String day(int day) {
        return FIRST.plusDays(day).toString();
    }

    private static Stream<Row> of(int count, IntFunction<Row> row) {
        return IntStream.range(0, count).mapToObj(row);
    }

    @Test
    void aNaturalKeyHasSeveralColumnsAndNeitherAMeasureNorFreeText() {
        FindingsReport.Roles roles = rolesOf(
                Row.schema("day date, amount long, comment string, country string, product string"),
                day -> of(
                        12,
                        row -> Row.row(
                                day(day),
                                1000 * day + row,
                                "Somebody wrote a long remark about row " + row + " of day " + day,
                                "Land " + "ABCD".charAt(row % 4),
                                "Good " + "XYZ".charAt(row / 4))));

        assertThat(roles.form()).isEqualTo(TableForm.TIME_SERIES);
        assertThat(roles.key()).containsExactlyInAnyOrder("day", "country", "product");
    }

    @Test
    void duplicatesDoNotDisqualifyAKey() {
        FindingsReport.Roles roles = rolesOf(
                Row.schema("day date, shop string, amount long"),
                day -> of(
                        day % 3 == 0 ? 16 : 8,
                        row -> Row.row(day(day), "Shop " + (char) ('A' + row % 8), 31 * day + row % 8)));

        assertThat(roles.key()).containsExactly("day", "shop");
    }

    @Test
    void aNumberThatEveryDayHasOnceNamesAnEntityWhateverItIsCalled() {
        FindingsReport.Roles roles = rolesOf(
                new Schema(
                        Types.NestedField.optional(1, "Sales Day", Types.StringType.get()),
                        Types.NestedField.optional(2, "Units Sold", Types.LongType.get()),
                        Types.NestedField.optional(3, "Store", Types.LongType.get())),
                day -> of(10, row -> Row.row(day(day), 100 + 7 * day + 13 * row, row)));

        assertThat(roles)
                .isEqualTo(new FindingsReport.Roles(
                        TableForm.TIME_SERIES, List.of("Sales Day", "Store"), List.of("Sales Day")));
    }

    @Test
    void rowsThatOnlyAMeasureTellsApartHaveNoKey() {
        FindingsReport.Roles roles = rolesOf(
                Row.schema("day date, shop string, amount long"),
                day -> of(30, row -> Row.row(day(day), "Shop " + "ABC".charAt(row % 3), 1000 * day + row)));

        assertThat(roles.key()).isEmpty();
    }
}
