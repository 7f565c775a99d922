package io.driftscope.scd2;

import io.driftscope.dbt.DbtNode;
import io.driftscope.dbt.DbtTable;
import io.driftscope.dbt.Freshness;
import io.driftscope.scd2.Health.Sign;
import io.driftscope.scd2.Health.State;
import io.driftscope.task.Plural;
import io.driftscope.task.Spelling;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges a snapshot by its commits and by dbt's artifacts. It reads no row. */
final class RunSigns {
    private static final int RECENT_RUNS = 30;
    private static final int ENOUGH_RUNS = 3;
    /**
     * Times closer together than this belong to one run: a commit and dbt's record of it, or the statements of one run.
     */
    private static final Duration ONE_RUN = Duration.ofMinutes(2);

    private RunSigns() {}

    static List<Sign> of(Scd2Table history, Instant now) {
        List<Sign> signs = new ArrayList<>(List.of(cadence(history, now)));
        history.dbt()
                .ifPresent(dbt -> dbt.sources()
                        .forEach(source -> dbt.freshness(source, now)
                                .ifPresent(check -> signs.add(freshness(source, check, now)))));
        signs.add(input(history));
        return signs;
    }

    /** A run that finds no change may make no commit, so dbt's own record counts too. */
    private static Sign cadence(Scd2Table history, Instant now) {
        Stream<Instant> commits = new JobRuns(history.version()).times().stream();
        Stream<Instant> recorded = history.dbt().stream()
                .flatMap(dbt -> dbt.runs().stream())
                .filter(run -> run.status().equals("success"))
                .flatMap(run -> run.finished().stream());
        List<Instant> runs = new ArrayList<>();
        Stream.concat(commits, recorded).sorted(Comparator.reverseOrder()).forEachOrdered(time -> {
            if (runs.size() < RECENT_RUNS
                    && (runs.isEmpty() || time.plus(ONE_RUN).isBefore(runs.get(runs.size() - 1)))) {
                runs.add(time);
            }
        });
        if (runs.size() < ENOUGH_RUNS) {
            return new Sign(
                    "staleness", "Cadence", State.UNKNOWN, "Too few runs are on record to tell how often it runs.");
        }
        List<Duration> pauses = IntStream.range(1, runs.size())
                .mapToObj(i -> Duration.between(runs.get(i), runs.get(i - 1)))
                .sorted()
                .toList();
        Duration age = Duration.between(runs.get(0), now);
        // Compared with the longer pauses, so that a weekend without runs raises no warning.
        boolean late =
                age.compareTo(pauses.get(pauses.size() * 9 / 10).multipliedBy(3).dividedBy(2)) > 0;
        return new Sign(
                "staleness",
                "Cadence",
                late ? State.WARNING : State.GOOD,
                "It usually runs every " + span(pauses.get(pauses.size() / 2)) + ", and last ran " + span(age) + " ago."
                        + (late ? " Changes that are overwritten before the next run are lost for good." : ""));
    }

    private static Sign freshness(DbtNode source, Freshness check, Instant now) {
        State state = check.isStale() ? State.WARNING : check.status().equals("pass") ? State.GOOD : State.UNKNOWN;
        return new Sign(
                "source-freshness",
                "Freshness of " + source.name(),
                state,
                "dbt source freshness gave \"" + check.status() + "\""
                        + check.checked()
                                .map(time -> " " + span(Duration.between(time, now)) + " ago")
                                .orElse("")
                        + check.age()
                                .map(age -> ", when the newest row was " + span(age) + " old")
                                .orElse("") + ".");
    }

    private static Sign input(Scd2Table history) {
        if (history.dbt().isEmpty()) {
            return new Sign(
                    "built-on-model",
                    "What it is built on",
                    State.UNKNOWN,
                    "Load dbt's manifest to see whether it reads a source or a model.");
        }
        DbtTable dbt = history.dbt().get();
        List<String> models = dbt.upstream().stream()
                .filter(node -> node.kind() == DbtNode.Kind.MODEL
                        && dbt.node().parents().contains(node.id()))
                .map(DbtNode::name)
                .toList();
        return new Sign(
                "built-on-model",
                "What it is built on",
                models.isEmpty() ? State.GOOD : State.WARNING,
                models.isEmpty()
                        ? "It reads no model."
                        : "It reads the model " + Spelling.firstOf(models)
                                + ". A change or a bug in that SQL is recorded as history and cannot be rebuilt. Snapshot the source, and transform afterwards.");
    }

    private static String span(Duration length) {
        long minutes = Math.max(0, Math.round(length.toSeconds() / 60.0));
        return minutes < 120
                ? Plural.of(minutes, "minute")
                : minutes < 48 * 60
                        ? Plural.of(Math.round(minutes / 60.0), "hour")
                        : Plural.of(Math.round(minutes / 1440.0), "day");
    }
}
