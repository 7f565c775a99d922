package io.driftscope.ui.rows;

import io.driftscope.analysis.Executor;
import io.driftscope.analysis.RowBrowser;
import io.driftscope.compute.changes.Cause;
import io.driftscope.compute.changes.Matching;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.RowQuestion;
import io.driftscope.rows.Tolerance;
import io.driftscope.settings.Settings;
import io.driftscope.settings.TableSettings;
import io.driftscope.task.Progress;
import io.driftscope.ui.state.RowFocus;
import io.driftscope.ui.state.Subject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that decides which rows count as changed, besides the question.
 *
 * @param key the one that the user chose for the table, which may be to have none
 */
record RowChoices(Optional<List<String>> key, Matching asked, Tolerance tolerance, Optional<RowFocus> focus) {
    static RowChoices of(Subject subject, Settings settings, Tolerance tolerance, Optional<RowFocus> focus) {
        return new RowChoices(
                settings.table(subject.comparison().b().table()).get(TableSettings.KEY),
                subject.resolvedOptions(settings).matching(),
                tolerance,
                focus);
    }

    RowsViewModel.Found find(Subject subject, Progress progress) {
        Optional<RowFocus.Pairing> pairing = focus.flatMap(RowFocus::pairing);
        boolean guessing = pairing.isEmpty() && key.isEmpty() && asked.key().isEmpty();
        RowBrowser browser = subject.browser();
        Executor executor = Executor.of(subject.session());
        // A figure's rows include those that changed only in an ignored column that the figure reads.
        Matching matching = pairing.map(given -> new Matching(
                        given.key(),
                        browser.notReadBy(
                                subject.question(),
                                Stream.concat(asked.ignored().stream(), given.ignored().stream())
                                        .distinct()
                                        .toList(),
                                progress)))
                .orElseGet(() -> guessing
                        ? new Matching(
                                executor.suggestKey(subject.comparison(), browser.zone(), progress), asked.ignored())
                        : asked);
        ChangeSummary summary = executor.summarise(
                new RowQuestion(
                        subject.comparison(),
                        matching,
                        subject.question(),
                        matching.key().isEmpty() ? Tolerance.NONE : tolerance,
                        focus.map(RowFocus::conditions).orElse(List.of()),
                        focus.flatMap(RowFocus::cause).map(Cause::of),
                        pairing.flatMap(RowFocus.Pairing::eventTime)),
                progress);
        return new RowsViewModel.Found(
                subject.session(), summary, guessing && !matching.key().isEmpty());
    }
}
