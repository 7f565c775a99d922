package io.driftscope.compute.remote;

import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.question.Question;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table as a remote engine sees it. The engine reads the files, and only aggregates come back. */
public interface Remote {
    /** The engine's name in the settings. */
    String name();

    MetricDiff diff(TableSession session, Comparison comparison, Question question, Progress progress);

    /** The question's first metric at each version, in one query. Its columns are those of {@code named}. */
    List<@Nullable String> values(
            TableSession session, Version named, List<Version> versions, Question question, Progress progress);

    List<String> plausibleDimensions(TableSession session, Comparison comparison, ZoneId zone, Progress progress);

    /** Ends the connection to the engine, if there is one. */
    void close();
}
