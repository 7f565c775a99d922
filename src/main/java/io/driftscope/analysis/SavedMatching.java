package io.driftscope.analysis;

import io.driftscope.analysis.kpi.KpiSettings;
import io.driftscope.compute.changes.Matching;
import io.driftscope.question.Question;
import io.driftscope.roles.Keys;
import io.driftscope.settings.Settings;
import io.driftscope.settings.TableSettings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Scd2Columns;
import io.driftscope.table.Validity;
import java.util.List;
import java.util.stream.Stream;

/** How a table's rows are compared, unless the user says otherwise. */
public final class SavedMatching {
    private SavedMatching() {}

    /** The saved key or else the identifier fields, and the columns that either side's table ignores. At instants of validity, the entities' key and the meta columns too. */
    public static Matching of(Settings settings, Comparison comparison) {
        List<OpenTable> tables = List.of(comparison.b().table(), comparison.a().table());
        List<Scd2Columns> histories = Stream.of(comparison.b(), comparison.a())
                .flatMap(side -> side.validity().stream())
                .map(Validity::columns)
                .toList();
        return new Matching(
                histories.isEmpty()
                        ? tables.stream()
                                .flatMap(table -> settings.table(table).get(TableSettings.KEY).stream())
                                .findFirst()
                                .orElseGet(() -> Keys.declared(comparison))
                        : histories.get(0).key(),
                Stream.concat(
                                tables.stream()
                                        .flatMap(table -> settings.table(table).get(TableSettings.IGNORE).stream()),
                                histories.stream().map(Scd2Columns::metaColumns))
                        .flatMap(List::stream)
                        .toList());
    }

    /** The same, with the columns that the question's KPI ignores. */
    public static Matching of(Settings settings, Comparison comparison, Question question) {
        Matching saved = of(settings, comparison);
        return new Matching(
                saved.key(),
                Stream.concat(saved.ignored().stream(), ignoredBy(settings, comparison, question))
                        .distinct()
                        .toList());
    }

    public static Stream<String> ignoredBy(Settings settings, Comparison comparison, Question question) {
        return KpiSettings.of(settings.table(comparison.b().table())).stream()
                .filter(kpi -> kpi.isAskedBy(question))
                .flatMap(kpi -> kpi.ignored().stream());
    }
}
