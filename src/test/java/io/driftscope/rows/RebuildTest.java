package io.driftscope.rows;

import static io.driftscope.testing.Rebuilds.BY_NAME;
import static io.driftscope.testing.Rebuilds.BY_POSITION;
import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.ForeignFiles;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Columns of a table that was replaced, or retyped by copying. */
class RebuildTest extends RowCommandsFixture {
    /** The first row means the same on both sides. The second differs, though a careless cast would hide that. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal(4,2)  | double         | 0.10 | 0.1 | 20.25 | 20.251
            decimal(4,2)  | float          | 0.10 | 0.1 | 20.25 | 20.251
            decimal(38,9) | double         | 0.000000150 | 1.5e-7 | 12345678901.000000001 | 12345678901
            decimal(9,9)  | decimal(38,0)  | 0 | 0 | 0.4 | 0
            decimal(38,0) | decimal(38,10) | 100 | 100 | 99999999999999999999999999999999999999 | 1
            long          | double         | 1152921504606846976 | 1152921504606846976 | 9007199254740993 | 9007199254740992
            long          | int            | 7 | 7 | 4294967297 | 1
            int           | float          | 123456792 | 123456792 | 16777217 | 16777216
            int           | decimal(5,2)   | 7 | 7.00 | 100000 | 1.5
            date          | timestamp      | 2024-03-31 | 2024-03-31T00:00 | 2024-03-31 | 2024-03-31T00:00:01
            date          | timestamptz    | 2024-03-31 | 2024-03-31T00:00Z | 2024-03-31 | 2024-03-30T23:00Z
            timestamp     | timestamptz    | 2024-03-31T02:30 | 2024-03-31T02:30Z | 2024-03-31T03:30 | 2024-03-31T01:30Z
            timestamp     | timestamp_ns   | 2024-03-31T02:30:00.5 | 2024-03-31T02:30:00.5 | 9999-12-31T00:00 | 2024-03-31T02:30:00.000000001
            long          | string         | 7 | 7 | 7 | 007
            date          | string         | 2024-03-31 | 2024-03-31 | 2024-03-31 | soon
            timestamp     | string         | 2024-03-31T02:30 | 2024-03-31T02:30:00 | 2024-03-31T03:30 | 2024-03-31T03:30:01
            timestamptz   | string         | 2024-03-31T02:30Z | 2024-03-31T04:30:00+02:00 | 2024-03-31T03:30Z | soon
            binary        | string         | é | é | a | b
            uuid          | string         | 0000000a-0000-0000-0000-000000abcdef | 0000000A-0000-0000-0000-000000ABCDEF | 0000000b-0000-0000-0000-000000abcdef | legacy7
            """)
    void comparesTwoTypesWithoutLosingAnythingOfEither(
            String typeA, String typeB, String sameA, String sameB, String otherA, String otherB) {
        TestTable table = TestTable.create(folder.resolve("table"), 3, "id long, v " + typeA);
        String a = "" + table.append(row(1, sameA), row(2, otherA), row(3));
        String b = "" + BY_NAME.replace(table, "id long, v " + typeB, row(1, sameB), row(2, otherB), row(3));

        assertThat(counts(table, "--from", a, "--key", "id", "--time-zone", "Europe/Berlin"))
                .isEqualTo("+0 -0 ~1");
        assertThat(counts(table, "--from", b, "--to", a, "--key", "v")).isEqualTo("+1 -1 ~0");
        assertThat(json("diff", table, "--from", a, "--by", "v").get("groups"))
                .hasSize(sameA.equals(otherA) || sameB.equals(otherB) ? 3 : 4);
        JsonNode explained = json("explain", table, "--from", a, "--key", "id", "--metric", "sum(id)", "--by", "v");
        assertThat(explained.toString()).contains("moved").doesNotContainPattern("\"(schema|other)\":\"-?[1-9]");
    }

    @Test
    void opensATableWhoseOldPartitionColumnGotAnotherId() throws IOException {
        TestTable table = table("id long, country string, city string").partitionBy("country");
        String a = "" + table.append(row(1, "DE", "Bonn"), row(2, "BR", "Rio"));
        // Iceberg's own parser refuses such metadata, so the old spec gets its name back only on disk.
        table.editMetadata(metadata -> ((ObjectNode) metadata.at("/partition-specs/1/fields/0")).put("name", "old"));
        BY_POSITION.replace(table, "id long, city string, country string", row(1, "Bonn", "DE"), row(2, "Rio", "PT"));
        ForeignFiles.editMetadata(
                table, metadata -> ((ObjectNode) metadata.at("/partition-specs/1/fields/0")).put("name", "country"));

        assertThat(counts(table, "--from", a, "--key", "id")).isEqualTo("+0 -0 ~1");
        assertThat(json("diff", table, "--where", "country = 'BR'")
                        .at("/total/delta/0")
                        .asText())
                .isEqualTo("-1");
    }

    @Test
    void droppingAColumnFromABundleSparesTheOneThatOnceHadItsId() {
        TestTable table = table("id long, email string, amount int");
        table.append(row(1, "ann@corp.com", 5));
        BY_POSITION.replace(table, "id long, amount int, email string", row(1, 6, "ann@corp.com"));

        Driftscope.Outcome outcome = new Driftscope(folder.resolve("home"))
                .run(
                        "bundle",
                        "export",
                        table.folder().toString(),
                        "--metric",
                        "sum(amount)",
                        "--drop",
                        "email",
                        "--dry-run");

        assertThat(outcome.status()).as(outcome.err()).isZero();
    }

    @Test
    void aKeyOfEntitiesGainsTheStartOfEachVersionWhereThatIsText() {
        TestTable table = table("id long, tier string, dbt_valid_from string, dbt_valid_to string");
        table.append(row(1, "gold", "2024-01-01", "2024-02-01"));
        table.append(row(1, "iron", "2024-02-01", null));

        assertThat(json("explain", table).path("causes").toString())
                .doesNotContain("duplicate")
                .contains("new");
    }

    @Test
    void followsNamesWhereTheIdsWereHandedOutAgain() {
        TestTable table = table("id long, fee int, tax int, price int");
        String a = "" + table.append(row(1, 10, 200, 5), row(2, 20, 400, 5));
        BY_POSITION.replace(table, "id long, tax int, fee int, quantity int", row(1, 200, 10), row(2, 400, 21));

        assertThat(counts(table, "--from", a, "--key", "id")).isEqualTo("+0 -0 ~1");
        assertThat(causes(table, a, "sum(fee)")).isEqualTo(Map.of("restated", "1"));
        JsonNode total = json("diff", table, "--from", a, "--metric", "count(quantity)", "--metric", "count(price)")
                .get("total");
        assertThat(total.get("before")).hasToString("[\"0\",\"2\"]");
        assertThat(total.get("after")).hasToString("[\"0\",\"0\"]");
        assertThat(json("schema", table, "--from", a).toString())
                .contains("added", "dropped")
                .doesNotContain("renamed");
        assertThat(json("sql", table, "--from", a, "SELECT sum(fee), count(quantity) FROM a")
                        .get("rows"))
                .hasToString("[[\"30\",\"0\"]]");
    }

    @Test
    void aRenameChangesNoRowThoughTheTableIsReplacedRightAfterIt() {
        TestTable table = table("id long, amount int");
        String a = "" + table.append(row(1, 10));
        table.alter(schema -> schema.renameColumn("amount", "revenue"));
        table.at(TestTable.START.plusSeconds(3600));
        BY_NAME.replace(table, "id long, revenue int", row(1, 10));
        BY_POSITION.replace(table, "revenue long, id long", row(10, 1));

        assertThat(counts(table, "--from", a, "--key", "id")).isEqualTo("+0 -0 ~0");
        assertThat(json("diff", table, "--from", a, "--metric", "sum(amount)")
                        .at("/total/delta/0")
                        .asText())
                .isEqualTo("0");
    }

    @Test
    void aColumnThatOneBuildLeftOutIsTheSameWhenItComesBack() {
        TestTable table = table("id long, note string");
        String a = "" + table.append(row(1, "x"));
        BY_NAME.replace(table, "id long", row(1));
        BY_NAME.replace(table, "id long, note string", row(1, "x"));

        assertThat(counts(table, "--from", a, "--key", "id")).isEqualTo("+0 -0 ~0");
    }

    @Test
    void knowsARenumberedTableAfterTheReplacementHasExpired() {
        TestTable table = table("id long, fee int, tax int");
        String a = "" + table.append(row(1, 10, 200));
        table.tag("kept");
        long replacement = BY_POSITION.replace(table, "id long, tax int, fee int", row(1, 200, 10));
        table.append(row(2, 1, 1));
        table.expire(replacement);

        assertThat(counts(table, "--from", a, "--key", "id")).isEqualTo("+1 -0 ~0");
    }

    @Test
    void aColumnThatIsRetypedByCopyingStaysTheSameColumn() {
        TestTable table = table("id long, amount int");
        String a = "" + table.append(row(1, 10), row(2, 20));
        for (Type type : List.of(Types.DecimalType.of(18, 2), Types.DoubleType.get())) {
            table.alter(schema -> schema.addColumn("amount__dbt_alter", type));
            table.copyOnWrite(record -> true, row(1, 10, 10), row(2, 20, 20));
            table.alter(schema -> schema.deleteColumn("amount"));
            table.alter(schema -> schema.renameColumn("amount__dbt_alter", "amount"));
        }
        table.append(row(3, "5.5"));

        assertThat(counts(table, "--from", a, "--key", "id")).isEqualTo("+1 -0 ~0");
        assertThat(causes(table, a, "sum(amount)")).isEqualTo(Map.of("new", "5.5"));
        assertThat(json("schema", table, "--from", a).toString())
                .contains("retyped")
                .doesNotContain("dropped");
        assertThat(json("life", table, "--key", "id", "1").get("commits")).hasSize(1);
    }

    @Test
    void aCopyThatWasNeverFilledEmptiesTheColumnInFilesThatBothSidesHave() {
        TestTable table = table("id long, amount int");
        String a = "" + table.append(row(1, 10), row(2, 20));
        table.alter(schema -> schema.addColumn("copy", Types.LongType.get()));
        table.alter(schema -> schema.deleteColumn("amount"));
        table.alter(schema -> schema.renameColumn("copy", "amount"));
        table.append(row(3, 5));

        assertThat(counts(table, "--from", a, "--key", "id")).isEqualTo("+1 -0 ~2");
    }

    @Test
    void pairsFieldsByNameInsideStructsAndLists() {
        Type before = struct("x int, y decimal(4,2), gone string", 10);
        Type after = struct("y double, x long", 10);
        TestTable table = TestTable.create(folder.resolve("table"), 2, nested(before, struct("x int, y int", 20)));
        String a =
                "" + table.append(row(1, row(1, "0.10", "g"), List.of(row(1, 2))), row(2, row(2, 3, "g"), List.of()));
        BY_POSITION.replace(
                table,
                nested(after, struct("y int, x string", 20)),
                spec -> spec,
                List.of(row(1, row("0.1", 1), List.of(row(2, "1"))), row(2, row(4, 2), List.of())));

        assertThat(counts(table, "--from", a, "--key", "id")).isEqualTo("+0 -0 ~1");
        assertThat(causes(table, a, "sum(s.y)")).isEqualTo(Map.of("restated", "1"));
    }

    @Test
    void aScalarThatBecameAStructHasChanged() {
        Type element = struct("x int", 20);
        TestTable table = TestTable.create(folder.resolve("table"), 2, nested(Types.StringType.get(), element));
        String a = "" + table.append(row(1, "Oslo"), row(2));
        String b = ""
                + BY_NAME.replace(
                        table,
                        nested(struct("town string", 10), element),
                        spec -> spec,
                        List.of(row(1, row("Oslo")), row(2), row(3)));

        assertThat(counts(table, "--from", a, "--key", "id")).isEqualTo("+1 -0 ~1");
        assertThat(counts(table, "--from", b, "--to", a, "--key", "id")).isEqualTo("+0 -1 ~1");
        assertThat(causes(table, a, "sum(id)")).isEqualTo(Map.of("new", "3"));
        assertThat(run("diff", table, "--from", a, "--by", "s.town").refusal()).contains("struct on one side only");
    }

    @Test
    void readsPartitionsAndDeletesOfAnEarlierBuildWithItsOwnTypes() {
        TestTable table = table("id long, country string, amount int")
                .repartition(spec -> spec.addField("part", Expressions.ref("country")));
        table.append(row(1, "DE", 10), row(2, "BR", 20), row(3, "DE", 30), row(4, "DE", 40));
        table.deleteByPosition(where("id", 4));
        String a = "" + table.deleteByEquality(List.of("id"), List.of(row(3)));
        BY_POSITION.replace(
                table,
                Row.schema("country string, amount int, id long"),
                spec -> spec,
                List.of(row("DE", 10, 1), row("BR", 25, 2)));

        assertThat(counts(table, "--from", a, "--key", "id")).isEqualTo("+0 -0 ~1");
        JsonNode total = json(
                        "diff", table, "--from", a, "--metric", "sum(amount)", "--where", "country = 'DE' AND id < 9")
                .get("total");
        assertThat(total.get("before")).isEqualTo(total.get("after")).hasToString("[\"10\"]");
        assertThat(run("files", table, "--from", a).out()).contains("part=DE");
    }

    @Test
    void findsASegmentInAColumnThatWentFromTextToNumbers() {
        TestTable table = table("id long, shop string, amount int");
        String a = ""
                + table.append(IntStream.range(0, 90)
                        .mapToObj(i -> row(i, i == 0 ? "none" : "" + i % 3, 10))
                        .toList());
        BY_NAME.replace(
                table,
                Row.schema("id long, shop int, amount int"),
                spec -> spec,
                IntStream.range(0, 90)
                        .mapToObj(i -> row(i, i % 3, i % 3 == 2 ? 15 : 10))
                        .toList());

        assertThat(run("explain", table, "--from", a, "--key", "id", "--metric", "sum(amount)", "--by", "shop")
                        .out())
                .containsPattern("shop = .?2");
    }

    @Test
    void keysOfDifferentTypesPairAcrossTables() {
        TestTable numbers = table("id long, v int");
        numbers.append(row(7, 1), row(8, 1));
        TestTable texts = TestTable.create(folder.resolve("texts"), 2, "id string, v int");
        texts.append(row("7", 1), row("007", 1), row("8", 2), row("legacy", 1));

        assertThat(counts(numbers, "--to-table", texts.folder().toString(), "--key", "id"))
                .isEqualTo("+2 -0 ~1");
    }

    @Test
    void anEngineReadsEachBuildByItsOwnNamesAndRefusesTypesThatDiffer() {
        TestTable table = table("id long, fee int, tax int");
        String a = "" + table.append(row(1, 10, 200));
        String b = "" + BY_POSITION.replace(table, "id long, tax int, fee int", row(1, 200, 10));
        String same = "" + BY_POSITION.replace(table, "id long, tax int, fee double", row(1, 200, 10));

        String sql = run(
                        "verify",
                        table,
                        "--from",
                        a,
                        "--to",
                        b,
                        "--changes",
                        "--key",
                        "id",
                        "--engine",
                        "trino",
                        "--print-sql")
                .out();
        assertThat(sql)
                .contains("'A' AS side, 1 AS passes, id, tax, fee\n", "'B' AS side, 1 AS passes, id, tax, fee\n");

        assertThat(run(
                                "verify",
                                table,
                                "--from",
                                b,
                                "--to",
                                same,
                                "--changes",
                                "--key",
                                "id",
                                "--engine",
                                "trino",
                                "--print-sql")
                        .refusal())
                .contains("cannot compare the column fee exactly");
    }

    @Test
    void aRowsLifeAndEachCommitKeepTheValuesOfEveryBuild() throws IOException {
        TestTable table = table("id long, amount int");
        String a = "" + table.append(row(1, 10));
        BY_POSITION.replace(table, "amount double, id int", row(10, 1));
        BY_POSITION.replace(table, "id long, amount double", row(1, "10.004"));
        BY_POSITION.replace(table, "amount decimal(9,2), id long", row(10, 1));
        Path log = folder.resolve("log.csv");

        assertThat(json("life", table, "--key", "id", "1").get("commits")).hasSize(3);
        run("changes", table, "--from", a, "--key", "id", "--per-commit", "--out", log.toString());
        assertThat(Files.readAllLines(log)).hasSize(5).anyMatch(line -> line.startsWith("10.004,1,"));
    }

    private static Type struct(String fields, int firstId) {
        return Types.StructType.of(Row.schema(fields).columns().stream()
                .map(field -> optional(firstId + field.fieldId(), field.name(), field.type()))
                .toList());
    }

    private static Schema nested(Type s, Type element) {
        return new Schema(
                optional(1, "id", Types.LongType.get()),
                optional(2, "s", s),
                optional(3, "items", Types.ListType.ofOptional(4, element)));
    }

    /** Those that are not zero. */
    private Map<String, String> causes(TestTable table, String from, String metric) {
        Map<String, String> causes = new HashMap<>();
        json("explain", table, "--from", from, "--key", "id", "--metric", metric)
                .get("causes")
                .properties()
                .forEach(cause -> causes.put(
                        cause.getKey(),
                        new BigDecimal(cause.getValue().asText())
                                .stripTrailingZeros()
                                .toPlainString()));
        causes.values().removeIf("0"::equals);
        return causes;
    }
}
