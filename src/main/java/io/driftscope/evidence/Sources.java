package io.driftscope.evidence;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.catalog.TableLocator;
import io.driftscope.diff.MetricDiff;
import io.driftscope.diff.TableSession;
import io.driftscope.explain.Authors;
import io.driftscope.explain.Hints;
import io.driftscope.task.Progress;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Assessor;
import io.driftscope.workspace.EngineSettings;
import io.driftscope.workspace.OutputGate;
import io.driftscope.workspace.RowOptions;
import io.driftscope.workspace.Settings;
import io.driftscope.workspace.StoredQuestion;
import io.driftscope.workspace.TableSettings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What a stored question needs to be answered again.
 *
 * @param now the moment that "24 hours ago" and {@code current_date} count from
 * @param scratch the folder under which temporary files go
 * @param outputs the way to write a baseline, a bundle or any other file that the user names
 */
public record Sources(
        Function<String, OpenTable> tables,
        TableSession.Factory sessions,
        Settings settings,
        Instant now,
        Path scratch,
        OutputGate outputs) {
    /** Each table is loaded once, so that all questions see it in the same state. */
    public static Sources of(
            TableLocator tables,
            TableSession.Factory sessions,
            Settings settings,
            Instant now,
            Path scratch,
            OutputGate outputs) {
        Map<String, OpenTable> loaded = new HashMap<>();
        return new Sources(
                reference -> loaded.computeIfAbsent(reference, tables::open),
                sessions,
                settings,
                now,
                scratch,
                outputs);
    }

    public Sources at(Instant time) {
        return new Sources(tables, sessions, settings, time, scratch, outputs);
    }

    /** The caller closes it. */
    public TableSession open(Comparison comparison) {
        return sessions.open(comparison.b().table()).at(now);
    }

    /** What the question says about its rows, and where it is silent, what the settings do. */
    public Hints hints(StoredQuestion asked, Comparison comparison) {
        return RowOptions.of(asked)
                .resolve(settings, comparison, asked.question())
                .hints();
    }

    public Authors authors(TableSession session, Progress progress) {
        return Authors.find(
                session.timeline(),
                settings.table(session.table()).get(TableSettings.DBT).orElse(List.of()),
                progress);
    }

    public Assessment assess(TableSession session, MetricDiff diff, Progress progress) {
        return Assessor.assess(session, diff, EngineSettings.policy(settings, diff.comparison()), progress);
    }

    public Sources writingThrough(OutputGate gate) {
        return new Sources(tables, sessions, settings, now, scratch, gate);
    }

    public Sources opening(Function<String, OpenTable> others) {
        return new Sources(others, sessions, settings, now, scratch, outputs);
    }
}
