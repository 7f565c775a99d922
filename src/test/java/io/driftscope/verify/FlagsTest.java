package io.driftscope.verify;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each flag that depends on the data or on the team's engine, where it must be raised and where it must not. */
class FlagsTest {
    @TempDir
    Path folder;

    private TestTable events;
    private Driftscope driftscope;

    private void write(int formatVersion, String settings) throws IOException {
        events = TestTable.create(
                folder.resolve("lake/events"),
                formatVersion,
                "id long, amount decimal(10,2), score double, clean double, fine timestamptz, round timestamptz, day date");
        OffsetDateTime noon = OffsetDateTime.parse("2024-03-01T12:00:00Z");
        events.append(row(1, 10, 1.5, 1.5, noon.plusNanos(1_000), noon, noon.toLocalDate()));
        events.append(
                row(2, 1, Double.NaN, 2.5, noon.plusHours(11).plusNanos(2_000), noon.plusHours(11), noon.toLocalDate()),
                row(3, 0, 1.0, 1.0, noon, noon, noon.toLocalDate()));
        Files.writeString(
                Files.createDirectories(folder.resolve("home")).resolve("settings.yaml"), "version: 1\n" + settings);
        driftscope = new Driftscope(folder.resolve("home"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "nan|trino|max(score)|id|true",
                "nan|trino|max(clean)|id|false",
                "rounding|trino|sum(amount / 3)|id|true",
                "rounding|trino|sum(amount)|id|false",
                "time-zone|spark|count(*)|CAST(round AS DATE)|true",
                "time-zone|spark|count(*)|day|false",
                "timestamp-precision|athena|count(*)|fine|true",
                "timestamp-precision|athena|count(*)|round|false",
                "timestamp-precision|spark|count(*)|fine|false"
            })
    void aFlagFollowsTheQuestionTheDataAndTheEngine(
            String flag, String engine, String metric, String by, boolean raised) throws IOException {
        write(2, "canonical_engine: " + engine + "\n");
        assertThat(driftscope
                        .diff(events.folder(), "--metric", metric, "--by", by)
                        .flags()
                        .contains(flag))
                .isEqualTo(raised);
    }

    @ParameterizedTest
    @CsvSource({"3,athena,true", "2,athena,false", "3,spark,false"})
    void anEngineThatCannotReadTheFormatIsKnownBeforehand(int formatVersion, String engine, boolean raised)
            throws IOException {
        write(formatVersion, "canonical_engine: " + engine + "\n");
        assertThat(driftscope.diff(events.folder()).flags().contains("engine-cannot-read"))
                .isEqualTo(raised);
    }

    @ParameterizedTest
    @CsvSource({"trino,weight > 1,true", "trino,note = 'weight',false", "spark,weight > 1,false"})
    void aFilterOnAWidenedFloatIsKnownToTripTrino(String engine, String filter, boolean raised) throws IOException {
        write(2, "canonical_engine: " + engine + "\n");
        TestTable parcels = TestTable.create(folder.resolve("lake/parcels"), 2, "weight float, note string");
        parcels.append(row(1.5f, "light"));
        parcels.iceberg()
                .updateSchema()
                .updateColumn("weight", Types.DoubleType.get())
                .commit();
        parcels.append(row(2.5, "heavy"));

        assertThat(driftscope.diff(parcels.folder(), "--where", filter).flags().contains("engine-cannot-read"))
                .isEqualTo(raised);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGovernedTableNeedsVerificationInEveryCommand(boolean governed) throws IOException {
        write(2, "tables:\n  " + folder.resolve("lake/events") + ":\n    governed: " + governed + "\n");
        for (List<String> command : List.of(
                List.of("diff"), List.of("explain"), List.of("changes"), List.of("history", "--metric", "count(*)"))) {
            JsonNode result = driftscope
                    .run(Stream.concat(
                                    command.stream(), Stream.of(events.folder().toString(), "--format", "json"))
                            .toArray(String[]::new))
                    .json();
            assertThat(result.get("verdict").asText())
                    .as(command.get(0))
                    .isEqualTo(governed ? "needs-verification" : "local");
        }
    }
}
