package io.driftscope.analysis;

import io.driftscope.analysis.kpi.KpiSettings;
import io.driftscope.compute.changes.Matching;
import io.driftscope.question.Question;
import io.driftscope.roles.RoleHints;
import io.driftscope.settings.Settings;
import io.driftscope.settings.TableSettings;
import io.driftscope.table.Comparison;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one question says about the table's rows. It comes before what its KPI and the table's settings say.
 *
 * @param matching an empty key leaves the choice to the settings; the ignored columns add to theirs
 */
public record RowOptions(Matching matching, Optional<String> eventTime) {
    public static final RowOptions NONE = new RowOptions(new Matching(List.of(), List.of()), Optional.empty());

    public static RowOptions of(AnalysisSpec question) {
        return new RowOptions(question.matching(), question.eventTime());
    }

    /** These options, completed from the question's KPI and the settings. What is still missing is to be inferred. */
    public RowOptions resolve(Settings settings, Comparison comparison, Question question) {
        Matching saved = SavedMatching.of(settings, comparison, question);
        Settings.Entry table = settings.table(comparison.b().table());
        return new RowOptions(
                new Matching(
                        matching.key().isEmpty() ? saved.key() : matching.key(),
                        Stream.concat(saved.ignored().stream(), matching.ignored().stream())
                                .toList()),
                eventTime
                        .or(() -> KpiSettings.of(table).stream()
                                .filter(kpi -> kpi.isAskedBy(question))
                                .flatMap(kpi -> kpi.eventTime().stream())
                                .findFirst())
                        .or(() -> table.get(TableSettings.EVENT_TIME)));
    }

    /** Whether these differ from the others only in what those leave to be inferred. */
    public boolean completes(RowOptions others) {
        return equals(others.withKey(others.matching.key().isEmpty() ? matching.key() : others.matching.key())
                .withEventTime(others.eventTime.or(() -> eventTime)));
    }

    public RoleHints hints() {
        return new RoleHints(matching.key(), eventTime, matching.ignored(), false);
    }

    public RowOptions withKey(List<String> key) {
        return new RowOptions(new Matching(key, matching.ignored()), eventTime);
    }

    public RowOptions withIgnored(List<String> ignored) {
        return new RowOptions(new Matching(matching.key(), ignored), eventTime);
    }

    public RowOptions withEventTime(Optional<String> column) {
        return new RowOptions(matching, column);
    }
}
