package io.driftscope.scan;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.ForeignFiles;
import io.driftscope.testing.Probe;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.expressions.Expressions;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Values come out as they were written, and pruning drops none that a filter keeps. */
class ValuesTest {
    private static final String SOME_UUID = "f79c3e09-677c-4bbd-a479-3f349cb785e7";

    @TempDir
    Path folder;

    private Probe probe;

    @BeforeEach
    void start() {
        probe = new Probe(new Driftscope(folder.resolve("home")));
    }

    private TestTable table(int version, String columns) {
        return TestTable.create(folder.resolve("table"), version, columns);
    }

    private static void appendRaw(TestTable table, String columns, Consumer<Group> fill) throws IOException {
        MessageType type = MessageTypeParser.parseMessageType("message table {" + columns + "}");
        Path file = table.folder().resolve("raw.parquet");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(type)
                .build()) {
            Group row = new SimpleGroup(type);
            fill.accept(row);
            writer.write(row);
        }
        table.appendFiles(List.of(ForeignFiles.describe(table, file, 1).build()));
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
    void everyPrimitiveTypeKeepsEveryDigit(FileFormat format) {
        TestTable table = table(
                        3,
                        "b boolean, l long, d decimal(38,10), day date, t time, ts timestamp, tz timestamptz, "
                                + "ns timestamp_ns, tzns timestamptz_ns, s string, u uuid, f fixed[2], bin binary")
                .format(format);
        table.append(row(
                true,
                Long.MIN_VALUE,
                "-1234567890123456789012345678.0123456789",
                "1500-01-01",
                "23:59:59.999999",
                "1969-12-31T23:59:58.000001",
                "2024-03-10T01:02:03.000004Z",
                "2024-03-10T01:02:03.123456789",
                "2024-03-10T01:02:03.123456789Z",
                "né\u0000😀",
                SOME_UUID,
                "ab",
                "xyz"));

        assertThat(probe.rows(
                        table,
                        "b",
                        "l",
                        "d",
                        "day",
                        "t",
                        "ts",
                        "epoch_us(tz)",
                        "ns",
                        "epoch_ns(tzns)",
                        "s",
                        "u",
                        "hex(f)",
                        "hex(bin)"))
                .containsExactly(
                        "true|-9223372036854775808|-1234567890123456789012345678.0123456789|1500-01-01|23:59:59.999999"
                                + "|1969-12-31 23:59:58.000001|1710032523000004|2024-03-10 01:02:03.123456789|1710032523123456789|né\u0000😀|"
                                + SOME_UUID + "|6162|78797A");
    }

    @Test
    void int96IsAnInstantOrAWallClockAsTheTableSaysInAnyZone() throws IOException {
        TestTable table = table(2, "instant timestamptz, wall timestamp");
        NanoTime noonOfFirstDay = new NanoTime(2_440_588, Duration.ofHours(12).toNanos());
        appendRaw(
                table,
                "optional int96 instant = 1; optional int96 wall = 2;",
                row -> row.append("instant", noonOfFirstDay).append("wall", noonOfFirstDay));

        assertThat(probe.rows(
                        table.folder(),
                        List.of("--time-zone", "America/New_York"),
                        "epoch_us(instant)",
                        "hour(instant)",
                        "wall"))
                .containsExactly("43200000000|7|1970-01-01 12:00:00");
    }

    @Test
    void aUuidIsTheSameWithAndWithoutItsAnnotation() throws IOException {
        TestTable table = table(2, "u uuid");
        table.append(row(SOME_UUID));
        appendRaw(
                table,
                "optional fixed_len_byte_array(16) u = 1;",
                row -> row.append(
                        "u", Binary.fromConstantByteArray(HexFormat.of().parseHex(SOME_UUID.replace("-", "")))));

        assertThat(probe.rows(table, "u")).containsExactly(SOME_UUID, SOME_UUID);
    }

    @Test
    void binaryAndUuidPartitionsArePlanned() {
        TestTable table = table(2, "id int, f fixed[2], u uuid, bin binary")
                .partitionBy("f")
                .partitionBy("u")
                .partitionBy("bin");
        table.append(row(1, "ab", SOME_UUID, "x"), row(2, "cd"));

        assertThat(probe.rows(table, "id", "hex(f)", "u")).containsExactly("1|6162|" + SOME_UUID, "2|6364|NULL");
    }

    @Test
    void aFolderNamedLikeAColumnDoesNotOverrideIt() throws IOException, SQLException {
        TestTable table = table(2, "ts timestamp");
        table.appendFiles(List.of(ForeignFiles.parquet(
                        table,
                        "data/ts=2020-01-01/f.parquet",
                        "SELECT TIMESTAMP '2020-01-01 10:11:12' AS ts",
                        "{ts: 1}")
                .build()));

        assertThat(probe.rows(table, "ts")).containsExactly("2020-01-01 10:11:12");
    }

    @Test
    void nanIsAboveEveryNumberAlthoughTheBoundsLeaveItOut() {
        TestTable table = table(2, "id int, d double");
        table.append(row(1, "0.1"), row(2, "NaN"));

        assertThat(probe.rows(table.folder(), List.of("--where", "d > 1"), "id"))
                .containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            tz >= '2024-03-10';                          UTC;              2 3
            tz >= '2024-03-10';                          Asia/Tokyo;       1 2 3
            tz < DATE '2024-03-10';                      America/New_York; 1 2
            tz < '2024-03-10 01:00:00+01';               Asia/Tokyo;       1
            tz = TIMESTAMP '2024-03-09 19:00:00';        America/New_York; 2
            tz > '2024-03-09 23:59:59.999998';           UTC;              1 2 3
            ts < '1970-01-01';                           Asia/Tokyo;       1
            ts >= TIMESTAMPTZ '1969-12-31 15:00:00+00';  Asia/Tokyo;       2 3
            s > 'aaaaaaaaaaaaaaaaaaaay';                 UTC;              1 2 3
            s > 'ｚ';                                    UTC;              3
            s = 'AAAAAAAAAAAAAAAAAAAAZ' COLLATE nocase;  UTC;              1
            id > 1.5 OR id = '1';                        UTC;              1 2 3
            """)
    void pruningKeepsEveryMatchingRow(String filter, String zone, String ids) {
        TestTable table = table(2, "id int, tz timestamptz, ts timestamp, s string")
                .repartition(spec -> spec.addField(Expressions.day("tz")).addField(Expressions.hour("ts")));
        table.append(
                row(1, "2024-03-09T23:59:59.999999Z", "1969-12-31T23:59:59.999999", "aaaaaaaaaaaaaaaaaaaaz"),
                row(2, "2024-03-10T00:00:00Z", "1970-01-01T00:00:00", "ｚ"),
                row(3, "2024-03-11T00:00:00Z", "2024-01-01T00:00:00", "😀"));

        assertThat(probe.rows(table.folder(), List.of("--where", filter, "--time-zone", zone), "id"))
                .containsExactly(ids.split(" ", -1));
    }
}
