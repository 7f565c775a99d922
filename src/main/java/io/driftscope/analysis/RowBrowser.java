package io.driftscope.analysis;

import io.driftscope.compute.TableSession;
import io.driftscope.question.Question;
import io.driftscope.roles.Keys;
import io.driftscope.rows.FileDiff;
import io.driftscope.rows.Profile;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;

/**
 * The small steps of exploring two versions interactively. None depends on the question's metrics or on the settings, so
 * an equal browser gives equal results. {@link RowAnalysis} has the complete use cases, with their verdicts.
 */
public record RowBrowser(TableSession session, Comparison comparison, ZoneId zone) {
    public FileDiff files(Progress progress) {
        return session.withRows(zone, progress, access -> FileDiff.of(access, comparison));
    }

    /** Profiles some columns at a time, so that other work can use the database in between. */
    public Profile profile(Progress progress, Consumer<Profile> soFar) {
        Profile profile = new Profile(0, 0, List.of());
        while (!profile.covers(comparison)) {
            Profile earlier = profile;
            profile = session.withRows(zone, progress, access -> earlier.extended(access, comparison));
            soFar.accept(profile);
        }
        return profile;
    }

    /** Counts the rows and the distinct keys of all of B. */
    public Keys.Check checkKey(List<String> key, Progress progress) {
        return session.withRows(zone, progress, access -> new Keys(access, comparison).check(comparison.b(), key));
    }

    /** Those of the columns that the question does not read. */
    public List<String> notReadBy(Question question, List<String> columns, Progress progress) {
        if (columns.isEmpty()) {
            return columns;
        }
        List<String> read = session.withRows(zone, progress, access -> access.columnsUsedBy(comparison, question));
        return columns.stream()
                .filter(name -> read.stream().noneMatch(name::equalsIgnoreCase))
                .toList();
    }
}
