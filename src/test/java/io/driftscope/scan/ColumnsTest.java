package io.driftscope.scan;

import static io.driftscope.testing.Row.row;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.ForeignFiles;
import io.driftscope.testing.Probe;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which stored value a column's name leads to, as schemas change. */
class ColumnsTest {
    @TempDir
    Path folder;

    private Driftscope driftscope;
    private Probe probe;

    @BeforeEach
    void start() {
        driftscope = new Driftscope(folder.resolve("home"));
        probe = new Probe(driftscope);
    }

    private TestTable table(int version, String columns) {
        return TestTable.create(folder.resolve("table"), version, columns);
    }

    private TestTable nested(int version) {
        return TestTable.create(
                folder.resolve("table"),
                version,
                new Schema(
                        optional(1, "s", point(10)),
                        optional(2, "l", Types.ListType.ofOptional(4, point(20))),
                        optional(3, "m", Types.MapType.ofOptional(5, 6, Types.StringType.get(), point(30)))));
    }

    private static Types.StructType point(int id) {
        return Types.StructType.of(
                optional(id, "x", Types.IntegerType.get()), optional(id + 1, "y", Types.IntegerType.get()));
    }

    private String total(TestTable table, String metric) {
        return Probe.change(
                driftscope.diff(table.folder(), "--metric", metric).json().path("total"));
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
    void swappedAndReAddedNamesFollowTheFieldIds(FileFormat format) {
        TestTable table = table(2, "a int, b int, c int").format(format);
        table.append(row(1, 10, 100));
        table.alter(change -> change.renameColumn("a", "t").deleteColumn("c"))
                .alter(change -> change.renameColumn("b", "a").addColumn("c", Types.IntegerType.get()))
                .alter(change -> change.renameColumn("t", "b"))
                .append(row(2, 20, 200));

        assertThat(probe.rows(table, "a", "b", "c")).containsExactly("10|1|NULL", "20|2|200");
        assertThat(total(table, "sum(a)")).isEqualTo("1 -> 30");
        assertThat(total(table, "sum(c)")).isEqualTo("100 -> 200");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
    void namesThatWritersSanitiseOrThatDifferOnlyInCaseStayApart(FileFormat format) {
        TestTable table =
                table(2, "a.b+c int, Name string, name string, q\"t int").format(format);
        table.append(row(1, "upper", "lower", 2));

        assertThat(probe.rows(table, "a.b+c", "Name", "name", "q\"t")).containsExactly("1|upper|lower|2");
        assertThat(driftscope.diff(table.folder(), "--by", "NAME").refusal()).contains("Name or name");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
    void fieldsInsideStructsListsAndMapsFollowTheirIds(FileFormat format) {
        TestTable table = nested(2).format(format);
        table.append(row(row(1, 2), List.of(row(3, 4)), Map.of("k", row(5, 6))), row());
        for (String parent : List.of("s", "l.element", "m.value")) {
            table.alter(change -> change.renameColumn(parent + ".x", "z").deleteColumn(parent + ".y"))
                    .alter(change -> change.addColumn(parent, "y", Types.IntegerType.get())
                            .moveFirst(parent + ".y"));
        }
        table.append(row(row(7, 8), List.of(row(9, 10)), Map.of("k", row(11, 12))));

        assertThat(probe.rows(table, "s IS NULL", "s.z", "s.y", "l[1].z", "l[1].y", "m['k'].z", "m['k'].y"))
                .containsExactly(
                        "false|1|NULL|3|NULL|5|NULL", "false|8|7|10|9|12|11", "true|NULL|NULL|NULL|NULL|NULL|NULL");
        assertThat(total(table, "sum(l[1].z)")).isEqualTo("3 -> 13");
        assertThat(total(table, "sum(s.y)")).isEqualTo("2 -> 7");
    }

    @Test
    void aMappingNumberedDepthFirstIsRenumbered() throws IOException, SQLException {
        TestTable table = nested(2);
        table.appendFiles(List.of(ForeignFiles.parquet(
                        table, "data/000000_0", "SELECT {'x': 1, 'y': 2} AS s, [{'x': 3, 'y': 4}] AS l", "")
                .build()));
        AtomicInteger next = new AtomicInteger();
        String depthFirst = Pattern.compile("\\d+")
                .matcher(NameMappingParser.toJson(
                        MappingUtil.create(table.iceberg().schema())))
                .replaceAll(id -> "" + next.incrementAndGet());
        table.property(TableProperties.DEFAULT_NAME_MAPPING, depthFirst);

        assertThat(probe.rows(table, "s.x", "s.y", "l[1].x", "l[1].y")).containsExactly("1|2|3|4");
    }

    @Test
    void filesWithoutIdsAreReadByTheNameMappingOrRefused() throws IOException, SQLException {
        TestTable table = nested(2);
        table.appendFiles(List.of(ForeignFiles.parquet(
                        table,
                        "data/000000_0",
                        "SELECT MAP {'k': {'y': 6, 'x': 5}} AS m, 0 AS stray, {'y': 2, 'x': 1} AS \"old.s\", [{'y': 4, 'x': 3}] AS l",
                        "")
                .build()));
        assertThat(driftscope.diff(table.folder(), "--by", "s.x").refusal())
                .contains("no field ids", TableProperties.DEFAULT_NAME_MAPPING);

        String mapping =
                NameMappingParser.toJson(MappingUtil.create(table.iceberg().schema()));
        table.property(TableProperties.DEFAULT_NAME_MAPPING, mapping.replace("\"s\"", "\"s\", \"old.s\""))
                .append(row(row(7, 8)));
        assertThat(probe.rows(table, "s.x", "s.y", "l[1].x", "m['k'].y")).containsExactly("1|2|3|6", "7|8|NULL|NULL");
    }

    @Test
    void anIdentityColumnThatTheFileLacksComesFromTheManifestAndNotThePath() throws IOException, SQLException {
        TestTable table = table(2, "id int, day date, seen timestamptz, price decimal(9,2), part string")
                .partitionBy("day")
                .partitionBy("seen")
                .partitionBy("price")
                .partitionBy("part");
        List<DataFile> files = new ArrayList<>();
        for (DataFile full : table.files()
                .data(List.of(row(0, "1969-12-31", "2024-03-10T01:02:03.000004Z", "-1.50", "it's"), row(0)))) {
            files.add(ForeignFiles.parquet(
                            table, "data/part=wrong/" + files.size(), "SELECT " + files.size() + " AS id", "{id: 1}")
                    .withPartition(full.partition())
                    .build());
        }
        table.appendFiles(files);

        assertThat(probe.rows(table, "id", "day", "epoch_us(seen)", "price", "part"))
                .containsExactly("0|1969-12-31|1710032523000004|-1.50|it's", "1|NULL|NULL|NULL|NULL");
    }

    @Test
    void aPromotionChangesNoValueAndOldBoundsStillPrune() {
        TestTable table = table(2, "n int, f float, d decimal(5,2)")
                .repartition(spec -> spec.addField(Expressions.truncate("n", 10)));
        table.append(row(-7, "0.1", "-1.25"));
        table.alter(change -> change.updateColumn("n", Types.LongType.get())
                .updateColumn("f", Types.DoubleType.get())
                .updateColumn("d", Types.DecimalType.of(38, 2)));
        table.append(row(1L << 40, "0.5", "123456789012345678901234567890.12"));

        assertThat(driftscope
                        .diff(table.folder(), "--by", "f")
                        .json()
                        .path("groups")
                        .valueStream()
                        .map(Probe::change))
                .containsExactlyInAnyOrder("1 -> 1", "NULL -> 1");
        assertThat(total(table, "sum(d)")).isEqualTo("-1.25 -> 123456789012345678901234567888.87");
        assertThat(probe.rows(table.folder(), List.of("--where", "d < -1 AND n = -7"), "n"))
                .containsExactly("-7");
        assertThat(probe.rows(
                        table.folder(),
                        List.of("--to", "main~1", "--where", "n < 3000000000 AND n IN (-7, 3000000000)"),
                        "n"))
                .containsExactly("-7");
    }

    @Test
    void aDateThatBecameATimestampIsMidnightWhateverItsBounds() throws IOException {
        TestTable table = table(3, "id int, seen date").repartition(spec -> spec.addField(Expressions.month("seen")));
        table.append(row(1, "2024-03-10"));
        table.alter(change -> change.addColumn("extra", Types.IntegerType.get()))
                .append(row(2, "2020-01-01"));
        ForeignFiles.editMetadata(
                table, metadata -> ((ObjectNode) metadata.at("/schemas/1/fields/1")).put("type", "timestamp"));

        assertThat(probe.rows(table.folder(), List.of("--from", "main~1", "--where", "seen > '2024-01-01'"), "seen"))
                .containsExactly("2024-03-10 00:00:00");
    }

    @Test
    void aDefaultFillsOnlyFilesThatLackTheField() {
        TestTable table = nested(3);
        table.append(row(row(1, 1)), row());
        table.alter(change -> change.addColumn("tier", Types.StringType.get(), Literal.of("basic"))
                        .addColumn("s", "w", Types.IntegerType.get(), Literal.of(9)))
                .alter(change -> change.updateColumnDefault("tier", Literal.of("only for writers")))
                .append(row(row(2, 2, null), null, null, null));

        assertThat(probe.rows(table, "s.x", "s.w", "tier"))
                .containsExactly("1|9|basic", "2|NULL|NULL", "NULL|NULL|basic");
        assertThat(probe.rows(table.folder(), List.of("--where", "tier = 'basic'"), "s.x"))
                .containsExactly("1", "NULL");
        assertThat(total(table, "count(tier)")).isEqualTo("2 -> 2");
    }

    @Test
    void anEmptyStructDefaultTakesItsFieldsDefaults() throws IOException {
        TestTable table = table(3, "id int");
        table.append(row(1));
        table.alter(change -> change.addColumn("s", point(10)))
                .alter(change -> change.addColumn("s", "w", Types.IntegerType.get(), Literal.of(9)))
                .append(row(2));
        ForeignFiles.editMetadata(
                table,
                metadata -> metadata.findParents("name").stream()
                        .filter(field -> field.path("name").asText().equals("s"))
                        .forEach(field -> ((ObjectNode) field).putObject("initial-default")));

        assertThat(probe.rows(table, "id", "s IS NULL", "s.x", "s.w"))
                .containsExactly("1|false|NULL|9", "2|true|NULL|NULL");
    }

    @Test
    void columnsNamedLikeDuckDbsOwnAreOrdinary() {
        TestTable table = table(
                2,
                "file_row_number long, filename string, file_index int, _row int, _slice int, _c0 int, position int");
        table.append(row(1, "a", 5, 1, 1, 1, 1), row(0, "b", 6, 2, 3, 4, 5));
        table.append(row(0, "c", 7, 0, 0, 0, 0));
        table.deleteByPosition(TestTable.where("filename", "a"));

        assertThat(probe.rows(table, "filename", "file_row_number", "file_index", "_row", "_slice", "_c0", "position"))
                .containsExactly("b|0|6|2|3|4|5", "c|0|7|0|0|0|0");
    }

    @Test
    void anAlterAfterTheLastCommitLeavesBothNamesUsable() {
        TestTable table = table(2, "old int");
        table.append(row(4));
        table.alter(change -> change.renameColumn("old", "fresh"));

        assertThat(probe.rows(table, "old", "fresh")).containsExactly("4|4");
    }

    @Test
    void aFormerPartitionSourceCanBeDropped() {
        TestTable table = table(2, "id int, part string").partitionBy("part");
        table.append(row(1, "a"), row(2, "b"), row(3, "b"));
        table.deleteByPosition(TestTable.where("id", 2));
        table.repartition(spec -> spec.removeField("part"))
                .alter(change -> change.deleteColumn("part"))
                .append(row(4));

        assertThat(probe.rows(table, "id")).containsExactly("1", "3", "4");
        assertThat(probe.rows(table.folder(), List.of("--to", "main~1", "--where", "part = 'b'"), "id"))
                .containsExactly("3");
    }

    @Test
    void storedLineageColumnsAreNoUserColumns() throws IOException, SQLException {
        TestTable table = table(3, "id int");
        table.appendFiles(List.of(ForeignFiles.parquet(
                        table,
                        "data/f.parquet",
                        "SELECT CAST(77 AS BIGINT) AS _row_id, 1 AS id",
                        "{_row_id: " + MetadataColumns.ROW_ID.fieldId() + ", id: 1}")
                .build()));

        assertThat(probe.rows(table, "id")).containsExactly("1");
        assertThat(driftscope.diff(table.folder(), "--by", "_row_id").refusal()).contains("no column _row_id");
    }
}
