package io.driftscope.rows;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Rebuilds;
import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random rebuilds that shuffle, retype, drop and add columns, between true renames, judged by a plain model. */
class RebuildPropertyTest extends RowCommandsFixture {
    private static final List<String> TYPES =
            List.of("int", "long", "float", "double", "decimal(9,2)", "decimal(38,9)", "decimal(38,0)");
    private static final int KEY = 0;
    private static final int STEPS = 8;

    /** Its number says which column the user takes it for, whatever its name, its type and its field id. */
    private record Column(int number, String name, String type) {
        boolean isWhole() {
            return List.of("int", "long", "decimal(38,0)").contains(type);
        }
    }

    /** @param rows by key, the values by column number, in quarters */
    private record State(String snapshot, List<Column> columns, Map<Integer, Map<Integer, Integer>> rows) {
        BigDecimal sum(int number) {
            return quarters(rows.values().stream()
                    .mapToInt(row -> row.getOrDefault(number, 0))
                    .sum());
        }
    }

    private final List<Column> columns = new ArrayList<>();
    private final Map<Integer, Map<Integer, Integer>> rows = new TreeMap<>();
    private final List<State> states = new ArrayList<>();
    private final Random random = new Random();
    private int named;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void everyCommandComparesTheColumnsThatTheUserMeans(long seed) {
        TestTable table = history(seed);
        for (Column column : columns) {
            JsonNode points = json("history", table, "--metric", "sum(" + column.name() + ")")
                    .get("points");
            assertThat(points.findValuesAsText("snapshot"))
                    .contains(states.get(states.size() - 1).snapshot());
            points.forEach(point -> states.stream()
                    .filter(state ->
                            state.snapshot().equals(point.get("snapshot").asText()))
                    .forEach(state -> assertThat(number(point.get("value")))
                            .as("%s at %s", column, state)
                            .isEqualByComparingTo(state.sum(column.number()))));
        }
        for (int pair = 0; pair < 4; pair++) {
            State a = states.get(random.nextInt(states.size()));
            State b = states.get(random.nextInt(states.size()));
            assertThat(counts(table, "--from", a.snapshot(), "--to", b.snapshot(), "--key", "id"))
                    .as("%s to %s", a, b)
                    .isEqualTo(expectedCounts(a, b));
            Column column = b.columns().get(random.nextInt(b.columns().size()));
            JsonNode explained = json(
                    "explain",
                    table,
                    "--from",
                    a.snapshot(),
                    "--to",
                    b.snapshot(),
                    "--key",
                    "id",
                    "--metric",
                    "sum(" + column.name() + ")");
            assertThat(number(explained.get("delta")))
                    .isEqualByComparingTo(b.sum(column.number()).subtract(a.sum(column.number())));
            assertThat(number(explained.at("/causes/schema"))).isZero();
            assertThat(number(explained.at("/causes/other"))).isZero();
        }
    }

    private static BigDecimal number(JsonNode text) {
        return text.isTextual() ? new BigDecimal(text.asText()) : BigDecimal.ZERO;
    }

    private static BigDecimal quarters(int count) {
        return BigDecimal.valueOf(count * 25L, 2);
    }

    private static String expectedCounts(State a, State b) {
        long updated = b.rows().entrySet().stream()
                .filter(row -> a.rows().containsKey(row.getKey()))
                .filter(row -> b.columns().stream()
                        .map(Column::number)
                        .anyMatch(number -> !Objects.equals(
                                row.getValue().get(number),
                                Objects.requireNonNull(a.rows().get(row.getKey()))
                                        .get(number))))
                .count();
        return "+"
                + b.rows().keySet().stream()
                        .filter(key -> !a.rows().containsKey(key))
                        .count() + " -"
                + a.rows().keySet().stream()
                        .filter(key -> !b.rows().containsKey(key))
                        .count() + " ~" + updated;
    }

    private TestTable history(long seed) {
        random.setSeed(seed * 7919);
        columns.add(new Column(KEY, "id", "long"));
        for (int i = 0; i < 3; i++) {
            columns.add(newColumn());
        }
        TestTable table = table(schema());
        remember(table.append(newRow(), newRow(), newRow(), newRow()));
        for (int step = 0; step < STEPS; step++) {
            int index = random.nextInt(columns.size());
            Column column = columns.get(index);
            int kind = random.nextInt(4);
            if (kind == 0 && column.number() != KEY) {
                String name = "c" + ++named;
                table.alter(schema -> schema.renameColumn(column.name(), name));
                columns.set(index, new Column(column.number(), name, column.type()));
                remember(table.append(newRow()));
            } else if (kind == 1 && column.number() != KEY) {
                retypeByCopying(table, column);
            } else {
                rebuild(table, column);
            }
        }
        return table;
    }

    private void retypeByCopying(TestTable table, Column column) {
        Column copy = retyped(column);
        table.alter(schema -> schema.addColumn("copy", Types.fromPrimitiveString(copy.type())));
        columns.add(copy);
        table.copyOnWrite(
                record -> true, rows.values().stream().map(this::asRow).toArray(Row[]::new));
        table.alter(schema -> schema.deleteColumn(column.name()));
        table.alter(schema -> schema.renameColumn("copy", column.name()));
        columns.remove(column);
        remember(table.append(newRow()));
    }

    private void rebuild(TestTable table, Column column) {
        if (column.number() != KEY && random.nextInt(3) == 0) {
            columns.set(columns.indexOf(column), newColumn());
            rows.values().forEach(row -> row.remove(column.number()));
        }
        columns.replaceAll(other -> random.nextInt(3) == 0 ? retyped(other) : other);
        if (random.nextBoolean()) {
            Collections.shuffle(columns, random);
        }
        List<Integer> keys = new ArrayList<>(rows.keySet());
        Collections.shuffle(keys, random);
        rows.put(keys.get(0), values(keys.get(0)));
        rows.remove(keys.get(1));
        newRow();
        remember((random.nextBoolean() ? Rebuilds.BY_NAME : Rebuilds.BY_POSITION)
                .replace(
                        table, schema(), rows.values().stream().map(this::asRow).toArray(Row[]::new)));
    }

    /** A whole type cuts the fractions off, which does change those rows. */
    private Column retyped(Column column) {
        Column other = new Column(column.number(), column.name(), TYPES.get(random.nextInt(TYPES.size())));
        if (other.isWhole()) {
            rows.values().forEach(row -> row.computeIfPresent(column.number(), (number, value) -> value / 4 * 4));
        }
        return other;
    }

    private Column newColumn() {
        named++;
        return new Column(named, "c" + named, TYPES.get(random.nextInt(TYPES.size())));
    }

    private Row newRow() {
        int key = ++named;
        Map<Integer, Integer> values = values(key);
        rows.put(key, values);
        return asRow(values);
    }

    private Map<Integer, Integer> values(int key) {
        Map<Integer, Integer> values = new HashMap<>();
        columns.forEach(column ->
                values.put(column.number(), random.nextInt(40) * (column.isWhole() || random.nextBoolean() ? 4 : 1)));
        values.put(KEY, key * 4);
        return values;
    }

    private Row asRow(Map<Integer, Integer> values) {
        return Row.row(columns.stream()
                .map(column -> values.get(column.number()))
                .map(value -> value == null
                        ? null
                        : quarters(value).stripTrailingZeros().toPlainString())
                .toArray());
    }

    private String schema() {
        return columns.stream()
                .map(column -> column.name() + " " + column.type())
                .collect(joining(", "));
    }

    private void remember(long snapshot) {
        Map<Integer, Map<Integer, Integer>> copy = new TreeMap<>();
        rows.forEach((key, values) -> copy.put(key, Map.copyOf(values)));
        states.add(new State("" + snapshot, List.copyOf(columns), copy));
    }
}
