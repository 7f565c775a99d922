package io.driftscope.explain.blame;

import io.driftscope.dbt.DbtNode;
import io.driftscope.dbt.DbtTable;
import io.driftscope.dbt.DbtWarning;
import io.driftscope.dbt.Exposure;
import io.driftscope.explain.ChangeTotals;
import io.driftscope.explain.ExplainContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What dbt knows of the table that was explained.
 *
 * @param title as in "dbt model fct_orders"
 * @param gaps what the artifacts cannot tell, in sentences
 */
public record DbtFacts(
        String title,
        Optional<String> file,
        List<String> sources,
        List<Exposure> exposures,
        List<DbtWarning> warnings,
        List<String> gaps) {
    public static DbtFacts of(DbtTable table, ExplainContext context, ChangeTotals changed) {
        List<DbtWarning> warnings = new ArrayList<>(
                table.warnings(context.comparison().b().committed().orElse(Instant.EPOCH)));
        context.roles()
                .eventTime()
                .ifPresent(column -> changed.latestDayInA()
                        .ifPresent(
                                latest -> warnings.addAll(table.lateRowWarnings(column, changed.lateByDay(), latest))));
        return new DbtFacts(
                table.title(),
                table.node().file(),
                table.sources().stream().map(DbtNode::name).toList(),
                table.exposures(),
                List.copyOf(warnings),
                table.gaps());
    }
}
