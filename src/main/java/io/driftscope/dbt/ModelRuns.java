package io.driftscope.dbt;

import io.driftscope.task.Plural;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.writer.CommitWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The runs of one node, and which of them made a commit. */
final class ModelRuns {
    /** A commit is stamped by the engine's clock, and a run by that of dbt's machine. */
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(30);
    /** Streaming writers, which dbt cannot run. */
    private static final Set<String> STREAMING = Set.of("Flink", "Kafka Connect");

    private static final Map<String, String> ENGINE_BY_ADAPTER =
            Map.of("spark", "Spark", "glue", "Spark", "trino", "Trino", "athena", "Trino", "dremio", "Dremio");

    private final NodeFinder.Found found;
    private final List<ModelRun> runs = new ArrayList<>();
    private final Map<ModelRun, DbtManifest> manifestByRun = new HashMap<>();

    ModelRuns(NodeFinder.Found found, List<DbtManifest> manifests, List<RunResults> results) {
        this.found = found;
        Map<String, DbtManifest> byInvocation = new HashMap<>();
        Map<String, DbtManifest> byFolder = new HashMap<>();
        for (DbtManifest manifest : manifests) {
            manifest.artifact().invocation().ifPresent(id -> byInvocation.put(id, manifest));
            byFolder.put(manifest.artifact().folder(), manifest);
        }
        for (RunResults result : results) {
            ModelRun run = result.runs().get(found.node().id());
            if (run != null) {
                Optional<DbtManifest> manifest = run.invocationId()
                        .map(byInvocation::get)
                        .or(() -> Optional.ofNullable(
                                byFolder.get(result.artifact().folder())));
                Optional<RelationName> relation = run.relation()
                        .or(() -> manifest.map(own -> own.nodes().get(run.nodeId()))
                                .flatMap(DbtNode::relation));
                if (relation.filter(found::isElsewhere).isEmpty()) {
                    runs.add(run);
                    manifest.ifPresent(own -> manifestByRun.put(run, own));
                }
            }
        }
        runs.sort(Comparator.comparing(ModelRun::time));
    }

    List<ModelRun> all() {
        return Collections.unmodifiableList(runs);
    }

    /** The manifest that the run's own command wrote. A later command overwrites it, perhaps with other code. */
    Optional<DbtManifest> manifestOf(ModelRun run) {
        return Optional.ofNullable(manifestByRun.get(run))
                .filter(manifest -> manifest.artifact().invocation().equals(run.invocationId()))
                .filter(manifest -> manifest.nodes().containsKey(run.nodeId()));
    }

    Optional<RunMatch> match(Commit commit) {
        CommitWriter writer = CommitWriter.of(commit);
        for (ModelRun run : runs) {
            if (run.queryId().isPresent() && run.queryId().equals(writer.queryId())) {
                return Optional.of(
                        new RunMatch(run, RunMatch.Basis.QUERY_ID, RunMatch.Confidence.CERTAIN, "by query id"));
            }
            if (run.invocationId().filter(writer.annotations()::containsValue).isPresent()) {
                return Optional.of(new RunMatch(
                        run,
                        RunMatch.Basis.INVOCATION_ID,
                        RunMatch.Confidence.CERTAIN,
                        "by the invocation id in the commit's summary"));
            }
        }
        List<ModelRun> near = runs.stream()
                .filter(run -> distance(run, commit.time()).compareTo(CLOCK_SKEW) <= 0 && mayHaveWritten(run, writer))
                .sorted(Comparator.comparing((ModelRun run) -> distance(run, commit.time()))
                        .thenComparing(run -> !run.timed()))
                .toList();
        if (near.isEmpty()) {
            return Optional.empty();
        }
        Optional<String> doubt = doubt(near, commit);
        return Optional.of(new RunMatch(
                near.get(0),
                RunMatch.Basis.RELATION_AND_TIME,
                doubt.isPresent() ? RunMatch.Confidence.POSSIBLE : RunMatch.Confidence.LIKELY,
                "by table and time"
                        + doubt.map(reason -> ", but " + reason)
                                .orElse(": it was committed while the "
                                        + found.node().kind().label() + " ran")));
    }

    private Optional<String> doubt(List<ModelRun> near, Commit commit) {
        ModelRun run = near.get(0);
        Duration distance = distance(run, commit.time());
        if (!distance.isZero()) {
            return Optional.of(
                    "the commit is " + Plural.of((distance.toMillis() + 999) / 1000, "second") + " outside the run");
        }
        if (near.size() > 1 && distance(near.get(1), commit.time()).isZero()) {
            return Optional.of("another run of it was in progress at the same time");
        }
        if (!run.timed()) {
            return Optional.of("only the time of the whole dbt command is recorded");
        }
        if (found.fit() == RelationName.Fit.TABLE) {
            return Optional.of("only the table's name matches, not its schema");
        }
        if (commit.operation().equals("replace")) {
            return Optional.of("the commit is a compaction, which dbt makes only in a hook");
        }
        return run.status().equals("error") ? Optional.of("the run failed") : Optional.empty();
    }

    private boolean mayHaveWritten(ModelRun run, CommitWriter writer) {
        String engine = writer.engine().orElse("");
        boolean knownEngine = ENGINE_BY_ADAPTER.values().stream().anyMatch(engine::startsWith);
        Optional<String> driven = Optional.ofNullable(manifestByRun.get(run))
                .flatMap(DbtManifest::adapter)
                .map(ENGINE_BY_ADAPTER::get);
        return !STREAMING.contains(engine)
                && !(knownEngine
                        && driven.filter(name -> !engine.startsWith(name)).isPresent());
    }

    private static Duration distance(ModelRun run, Instant time) {
        // Commits are stamped to the millisecond, and runs to the microsecond.
        Instant start = run.started().orElse(run.time()).truncatedTo(ChronoUnit.MILLIS);
        if (time.isBefore(start)) {
            return Duration.between(time, start);
        }
        return time.isAfter(run.time()) ? Duration.between(run.time(), time) : Duration.ZERO;
    }
}
