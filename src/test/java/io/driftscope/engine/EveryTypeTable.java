package io.driftscope.engine;

import static io.driftscope.testing.Row.row;
import static org.apache.iceberg.types.Types.NestedField.optional;

import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** Two commits to a table with a column of each type, and with names that need quotes. */
final class EveryTypeTable {
    private EveryTypeTable() {}

    static TestTable write(Path folder) {
        Types.StringType text = Types.StringType.get();
        List<Types.NestedField> columns = new ArrayList<>(Row.schema(
                        "n int, big long, amount decimal(12,2), score double, ratio float, word string, flag boolean,"
                                + " day date, wall timestamp, moment timestamptz, fine timestamp_ns, clock time,"
                                + " uid uuid, bytes binary, select int, Mixed int, a\"b`c int")
                .columns());
        columns.addAll(List.of(
                optional(101, "two words", text),
                optional(
                        102,
                        "place",
                        Types.StructType.of(optional(103, "city", text), optional(104, "Zip Code", text))),
                optional(105, "tags", Types.ListType.ofOptional(106, text)),
                optional(107, "attrs", Types.MapType.ofOptional(108, 109, text, text))));
        TestTable table = TestTable.create(folder, 3, new Schema(columns));
        table.append(row(1, 10, "1.00"));
        table.append(row(2, 20, "2.50"));
        return table;
    }
}
