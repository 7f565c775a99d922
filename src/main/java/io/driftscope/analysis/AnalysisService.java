package io.driftscope.analysis;

import io.driftscope.catalog.TableLocator;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.explain.blame.Authors;
import io.driftscope.file.OutputGate;
import io.driftscope.roles.RoleHints;
import io.driftscope.settings.EngineSettings;
import io.driftscope.settings.Settings;
import io.driftscope.settings.TableSettings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Assessor;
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
public record AnalysisService(
        Function<String, OpenTable> tables,
        TableSession.Factory sessions,
        Settings settings,
        Instant now,
        Path scratch,
        OutputGate outputs) {
    /** Each table is loaded once, so that all questions see it in the same state. */
    public static AnalysisService of(
            TableLocator tables,
            TableSession.Factory sessions,
            Settings settings,
            Instant now,
            Path scratch,
            OutputGate outputs) {
        Map<String, OpenTable> loaded = new HashMap<>();
        return new AnalysisService(
                reference -> loaded.computeIfAbsent(reference, tables::open),
                sessions,
                settings,
                now,
                scratch,
                outputs);
    }

    public AnalysisService at(Instant time) {
        return new AnalysisService(tables, sessions, settings, time, scratch, outputs);
    }

    /** The caller closes it. */
    public TableSession open(Comparison comparison) {
        return sessions.open(comparison.b().table()).at(now);
    }

    /** What the question says about its rows, and where it is silent, what the settings do. */
    public RoleHints hints(AnalysisSpec asked, Comparison comparison) {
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

    public AnalysisService writingThrough(OutputGate gate) {
        return new AnalysisService(tables, sessions, settings, now, scratch, gate);
    }

    public AnalysisService opening(Function<String, OpenTable> others) {
        return new AnalysisService(others, sessions, settings, now, scratch, outputs);
    }
}
