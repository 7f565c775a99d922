package io.driftscope.analysis;

import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.Matching;
import io.driftscope.question.Question;
import io.driftscope.roles.Keys;
import io.driftscope.rows.FileDiff;
import io.driftscope.rows.LifeTracer;
import io.driftscope.rows.Profile;
import io.driftscope.rows.RowLife;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import io.driftscope.timeline.Lineage;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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

    /** Empty if no columns identify the rows. */
    public List<String> suggestKey(Progress progress) {
        return session.withRows(zone, progress, access -> new Keys(access, comparison).suggest());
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

    /** The runs that touched one key, with the rows paired exactly as given. */
    public RowLife life(Matching matching, List<@Nullable String> key, Progress progress) {
        return session.withRows(
                zone, progress, access -> new LifeTracer(access, head(comparison.b()), matching, key).trace());
    }

    /** The tip of main, so that the row's history goes on past B; or B itself if it was never on main. */
    private static Version head(Version b) {
        Optional<Version> main =
                Optional.ofNullable(b.table().metadata().currentSnapshot()).map(b.table()::at);
        return main.filter(tip -> Lineage.of(new Comparison(b, tip)) == Lineage.ANCESTOR || wasMain(b))
                .map(tip -> tip.seenAt(Version.NOW))
                .orElse(b);
    }

    private static boolean wasMain(Version version) {
        return version.table().metadata().snapshotLog().stream()
                .anyMatch(entry -> version.id().equals(Long.toString(entry.snapshotId())));
    }
}
