package io.driftscope.findings.detect.series;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Effect;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.effect.Correction;
import io.driftscope.findings.effect.Draw;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.effect.Uncertain;
import io.driftscope.findings.effect.Undoing;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives cells the values that their own series lead one to expect, unless a later run has corrected them. */
record ReplaceCells(SeriesLayout layout, List<Cell> cells, List<OwnRows> touched) implements Correction {
    /** @param loaded NaN for NULL */
    record Cell(Load load, long entity, long period, TableColumn column, double loaded, Uncertain expected) {}

    @Override
    public List<TableColumn> reads() {
        return List.of();
    }

    @Override
    public Optional<Effect.Method> method() {
        return Optional.of(Effect.Method.OWN_SERIES);
    }

    @Override
    public String apply(String rows, Undoing undoing, Draw draw) {
        // A current state holds only the last value of each cell.
        Map<TableColumn, Map<List<Long>, Cell>> byColumn = new LinkedHashMap<>();
        cells.stream()
                .filter(cell -> undoing.holds(cell.load()) && undoing.columns().contains(cell.column()))
                .forEach(cell -> byColumn.computeIfAbsent(cell.column(), column -> new LinkedHashMap<>())
                        .put(List.of(cell.entity(), periodOf(cell)), cell));
        String corrected = rows;
        for (Map.Entry<TableColumn, Map<List<Long>, Cell>> entry : byColumn.entrySet()) {
            corrected = replaced(corrected, entry.getKey(), entry.getValue().values(), undoing, draw);
        }
        return corrected;
    }

    private long periodOf(Cell cell) {
        return layout.isDated() ? cell.period() : 0;
    }

    /** The cells' errors are taken to go the same way, as a busy day is busy for all entities. */
    private String replaced(String rows, TableColumn column, Collection<Cell> own, Undoing undoing, Draw draw) {
        String table = undoing.table(
                "SELECT " + SeriesLayout.unnested(own.stream().map(Cell::entity), "BIGINT") + " AS _entity, "
                        + SeriesLayout.unnested(own.stream().map(this::periodOf), "BIGINT") + " AS _period, "
                        + SeriesLayout.unnested(own.stream().map(Cell::loaded), "DOUBLE") + " AS _loaded, "
                        + SeriesLayout.unnested(
                                own.stream().map(cell -> cell.expected().expected()), "DOUBLE") + " AS _expected, "
                        + SeriesLayout.unnested(
                                own.stream().map(cell -> cell.expected().deviation()), "DOUBLE") + " AS _error");
        String value = Sql.fill(
                """
                CASE WHEN CASE WHEN isnan(_loaded) THEN ${now} IS NULL ELSE abs(${now} - _loaded) <= abs(${now} - _expected) END
                  THEN TRY_CAST(_expected + ${deviation} * _error AS ${type}) ELSE ${slot} END""",
                Map.of(
                        "now", "(" + Slots.finite(column.slot()) + ")",
                        "deviation", Double.toString(draw.deviation()),
                        "type", column.type().name(),
                        "slot", column.slot()));
        return undoing.select(Map.of(column, value)) + " FROM (" + rows + ") LEFT JOIN " + table + " ON _entity = "
                + layout.entity() + " AND _period = " + layout.period();
    }
}
