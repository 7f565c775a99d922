package io.driftscope.findings.detect.series;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Effect;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.effect.Correction;
import io.driftscope.findings.effect.Draw;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.effect.Undoing;
import io.driftscope.findings.read.Load;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Stands in for rows that never arrived with each entity's last row, moved on and with forecasts for its measures.
 *
 * @param lastRows SQL for the rows of the period before the first gap
 */
record FillRows(SeriesLayout layout, String lastRows, List<Gap> gaps, ReplaceCells forecasts) implements Correction {
    /**
     * A row that is missing.
     *
     * @param due the load that should have brought it
     * @param arrived the load that did in the end
     */
    record Gap(long entity, long period, Load due, Optional<Load> arrived) {}

    @Override
    public List<OwnRows> touched() {
        return List.of();
    }

    @Override
    public List<TableColumn> reads() {
        return List.of();
    }

    @Override
    public Optional<Effect.Method> method() {
        return forecasts.method();
    }

    @Override
    public String apply(String rows, Undoing undoing, Draw draw) {
        List<Gap> open = gaps.stream()
                .filter(gap -> undoing.holds(gap.due())
                        && gap.arrived().filter(undoing::holds).isEmpty())
                .toList();
        String copies = undoing.table(Sql.fill(
                "${moved} FROM (SELECT DISTINCT ON (${entity}) * ${last}) JOIN (SELECT ${entities} AS _entity, ${periods} AS _due) ON _entity = ${entity}",
                Map.of(
                        "moved",
                                undoing.selectChanged(layout.shape()
                                        .time()
                                        .orElseThrow()
                                        .movedBy("to_seconds(_due - " + layout.period() + ")")),
                        "last", lastRows,
                        "entity", layout.entity(),
                        "entities", SeriesLayout.unnested(open.stream().map(Gap::entity), "BIGINT"),
                        "periods", SeriesLayout.unnested(open.stream().map(Gap::period), "BIGINT"))));
        return undoing.select(Map.of()) + " FROM (" + rows + ") UNION ALL FROM ("
                + forecasts.apply("FROM " + copies, undoing, draw) + ")";
    }
}
