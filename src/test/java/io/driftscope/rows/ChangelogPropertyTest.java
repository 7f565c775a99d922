package io.driftscope.rows;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.Matching;
import io.driftscope.duckdb.TimeZones;
import io.driftscope.file.OutputKind;
import io.driftscope.question.Question;
import io.driftscope.report.export.ExportFormat;
import io.driftscope.report.export.RowExport;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Oracle;
import io.driftscope.testing.RandomHistory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Iceberg's generic reader says what A and B hold, and Jackson reads the exported log. */
class ChangelogPropertyTest {
    private static final int PAIRS_PER_HISTORY = 6;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void aPlusTheChangelogIsBAndTheCommitsComposeToIt(long seed) throws IOException {
        RandomHistory history = RandomHistory.write(folder.resolve("table"), seed, 16);
        Oracle oracle = history.table().oracle();
        Driftscope driftscope = new Driftscope(folder.resolve("home"));
        OpenTable table =
                driftscope.wiring().tables().open(history.table().folder().toString());
        Random random = new Random(seed);
        long logged = 0;
        try (TableSession session = driftscope.wiring().sessions().open(table)) {
            for (int pair = 0; pair < PAIRS_PER_HISTORY; pair++) {
                long a = history.snapshots()
                        .get(random.nextInt(history.snapshots().size()));
                long b = history.snapshots()
                        .get(random.nextInt(history.snapshots().size()));
                Comparison comparison = new Comparison(
                        table.at(table.metadata().snapshot(a)),
                        table.at(table.metadata().snapshot(b)));
                List<String> key = List.<List<String>>of(List.of("id"), List.of(), List.of("id", "country"))
                        .get(pair % 3);
                Changelog log = new Changelog(
                        session,
                        RowQuestion.of(
                                comparison,
                                new Matching(key, List.of()),
                                Question.countingRows(TimeZones.UTC),
                                Tolerance.NONE),
                        RowView.ALL);
                Schema schema = oracle.schema(b);
                Map<List<String>, Long> expected = new HashMap<>();
                oracle.rows(b, widest(schema, oracle.schema(a)))
                        .forEach(row -> add(expected, values(schema, field -> row.get(field.fieldId())), 1));
                oracle.rows(a, widest(schema, oracle.schema(a)))
                        .forEach(row -> add(expected, values(schema, field -> row.get(field.fieldId())), -1));

                List<JsonNode> net = read(log.net(Progress.silent(), this::export));
                assertThat(sum(net, schema)).as("%s to %s by %s", a, b, key).isEqualTo(expected);
                assertThat(net).as("no change is needless").hasSize((int)
                        expected.values().stream().mapToLong(Math::abs).sum());
                assertThat(net.stream().filter(row -> type(row).equals("UPDATE_AFTER")))
                        .hasSize((int) pairsByKey(expected, schema, key));
                assertThat(sum(read(log.perCommit(Progress.silent(), this::export)), schema))
                        .isEqualTo(expected);
                logged += net.size();
            }
        }
        assertThat(logged).isPositive();
    }

    /** The reader cannot narrow a column that A, as the later side, has widened. */
    private static Schema widest(Schema b, Schema a) {
        return new Schema(b.columns().stream()
                .map(field -> (a.findType(field.fieldId()) != null
                                && TypeUtil.isPromotionAllowed(
                                        field.type(),
                                        a.findType(field.fieldId()).asPrimitiveType()))
                        ? Types.NestedField.from(field)
                                .ofType(a.findType(field.fieldId()))
                                .build()
                        : field)
                .toList());
    }

    private static long pairsByKey(Map<List<String>, Long> net, Schema schema, List<String> key) {
        Map<List<String>, long[]> removedAndAdded = new HashMap<>();
        net.forEach((row, copies) -> removedAndAdded
                        .computeIfAbsent(
                                key.stream()
                                        .map(name -> row.get(schema.columns().indexOf(schema.findField(name))))
                                        .toList(),
                                unused -> new long[2])[copies < 0 ? 0 : 1] +=
                Math.abs(copies));
        return key.isEmpty()
                ? 0
                : removedAndAdded.values().stream()
                        .mapToLong(sides -> Math.min(sides[0], sides[1]))
                        .sum();
    }

    private Path export(StagedTable rows) {
        Path file = folder.resolve("log.jsonl");
        RowExport.toFile(
                rows,
                ExportFormat.JSON_LINES,
                new Driftscope(folder.resolve("home"))
                        .wiring()
                        .services()
                        .outputs()
                        .file(file, OutputKind.EXPORT));
        return file;
    }

    private static List<JsonNode> read(Path file) throws IOException {
        try (MappingIterator<JsonNode> lines =
                new ObjectMapper().readerFor(JsonNode.class).readValues(file.toFile())) {
            return lines.readAll();
        }
    }

    private static Map<List<String>, Long> sum(List<JsonNode> log, Schema schema) {
        Map<List<String>, Long> net = new HashMap<>();
        log.forEach(row -> add(
                net,
                values(schema, field -> row.get(field.name()).asText()),
                Set.of("INSERT", "UPDATE_AFTER").contains(type(row)) ? 1 : -1));
        return net;
    }

    private static String type(JsonNode row) {
        return row.path("_change_type").asText();
    }

    private static List<String> values(Schema schema, Function<Types.NestedField, Object> value) {
        return schema.columns().stream().map(value).map(String::valueOf).toList();
    }

    private static void add(Map<List<String>, Long> net, List<String> row, long copies) {
        net.merge(row, copies, (left, right) -> left + right == 0 ? null : left + right);
    }
}
