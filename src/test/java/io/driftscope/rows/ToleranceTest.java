package io.driftscope.rows;

import static io.driftscope.testing.Row.row;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.TestTable;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToleranceTest extends RowCommandsFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            double        | double        | 0.01 | 1.00 | 1.01 | 1.0100000001
            double        | double        | 0.01 | -1000000.10 | -1000000.11 | -1000000.1101
            double        | double        | 0.01 | 1e17 | 1e17 | 100000000000000016
            double        | double        | 1%   | 1.00 | 1.01 | 1.0100000001
            double        | double        | 10%  | 3e-30 | 3.3e-30 | 3.31e-30
            double        | double        | 1%   | NaN | NaN | 1
            double        | double        | 1%   | 1 | 1 | Infinity
            float         | float         | 0.01 | 10.00 | 10.01 | 10.0101
            float         | float         | 1%   | 10.00 | 10.1 | 10.1001
            float         | double        | 0.01 | 1.01 | 1.02 | 1.0201
            int           | int           | 50%  | 2000000000 | 1000000000 | 999999999
            long          | long          | 1    | 9007199254740992 | 9007199254740993 | 9007199254740994
            decimal(4,2)  | decimal(4,2)  | 200% | 99.99 | -99.99 |
            decimal(4,2)  | double        | 0.01 | 1.00 | 1.01 | 1.0101
            decimal(38,9) | double        | 0.01 | 1.00 | 1.01 | 1.0101
            decimal(38,9) | decimal(38,9) | 0.5% | 200 | 201 | 201.000000001
            """)
    void holdsAtItsEdgeAndNoFurther(
            String typeA, String typeB, String tolerance, String before, String edge, String beyond) {
        TestTable a = table("id long, v " + typeA);
        a.append(row(1, before), row(2, before));
        TestTable b = TestTable.create(folder.resolve("b"), 2, "id long, v " + typeB);
        b.append(row(1, edge), row(2, beyond));

        assertThat(counts(a, "--to-table", b.folder().toString(), "--key", "id", "--tolerance", tolerance))
                .isEqualTo("+0 -0 ~1");
    }

    @Test
    void holdsInsideStructsListsAndMaps() {
        Types.StructType item = Types.StructType.of(
                optional(5, "price", Types.DoubleType.get()), optional(6, "name", Types.StringType.get()));
        TestTable table = TestTable.create(
                folder.resolve("table"),
                2,
                new Schema(
                        optional(1, "id", Types.LongType.get()),
                        optional(2, "items", Types.ListType.ofOptional(4, item)),
                        optional(
                                3,
                                "rates",
                                Types.MapType.ofOptional(7, 8, Types.DoubleType.get(), Types.DecimalType.of(4, 2)))));
        List<?> items = List.of(row("1.00", "a"));
        Map<?, ?> rates = Map.of("1.00", "1.00", "2.00", "5.00");
        table.append(
                row(1, items, rates),
                row(2, items),
                row(3, items),
                row(4, items),
                row(5, List.of(row())),
                row(6, null, rates),
                row(7, null, rates),
                row(8, List.of()));
        table.copyOnWrite(
                record -> true,
                row(1, List.of(row("1.01", "a")), Map.of("2.00", "4.99", "1.00", "1.01")),
                row(2, List.of(row("1.02", "a"))),
                row(3, List.of(row("1.00", "b"))),
                row(4, List.of(row("1.00", "a"), row())),
                row(5, List.of(row("0.00"))),
                row(6, null, Map.of("1.01", "1.00", "2.00", "5.00")),
                row(7, null, Map.of("1.00", "1.02", "2.00", "5.00")),
                row(8));

        assertThat(counts(table, "--key", "id")).isEqualTo("+0 -0 ~8");
        assertThat(counts(table, "--key", "id", "--tolerance", "0.01")).isEqualTo("+0 -0 ~7");
        assertThat(counts(table, "--key", "id", "--tolerance", "0.01", "--where", "id = 1"))
                .isEqualTo("+0 -0 ~0");
    }
}
