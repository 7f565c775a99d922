package io.driftscope.compute.remote;

import io.driftscope.compute.Cost;
import io.driftscope.compute.HistoryQuery;
import io.driftscope.compute.MetricHistory;
import io.driftscope.compute.TableSession;
import io.driftscope.question.Question;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A history from an engine, newest first. There each version costs a scan, so a cheap history is a short one. */
public record EngineHistory(TableSession session, RemoteTable remote, Comparison names, Question question) {
    private static final int VERSIONS_IN_A_QUERY = 12;
    private static final int CHEAP_VERSIONS = 24;

    public MetricHistory run(
            List<Version> oldestFirst, HistoryQuery.Pace pace, Progress progress, Consumer<MetricHistory> soFar) {
        long start = System.nanoTime();
        boolean all = pace == HistoryQuery.Pace.AT_ONCE || pace == HistoryQuery.Pace.NEWEST_FIRST;
        int first = all ? 0 : Math.max(0, oldestFirst.size() - CHEAP_VERSIONS);
        MetricHistory known = MetricHistory.NONE;
        for (int end = oldestFirst.size(); end > first; end -= VERSIONS_IN_A_QUERY) {
            progress.report(
                    "Reading the history on " + remote.name(),
                    (oldestFirst.size() - end) / (double) (oldestFirst.size() - first));
            known = known.plus(
                    batch(oldestFirst.subList(Math.max(first, end - VERSIONS_IN_A_QUERY), end), start, progress));
            soFar.accept(known);
        }
        return known;
    }

    private MetricHistory batch(List<Version> versions, long start, Progress progress) {
        Map<String, String> problems = new HashMap<>();
        for (Version version : versions) {
            try {
                session.check(new Comparison(names.b(), version), question);
            } catch (UserException meaningless) {
                problems.put(version.key(), meaningless.problem());
            }
        }
        List<Version> asked = versions.stream()
                .filter(version -> !problems.containsKey(version.key()))
                .toList();
        Map<String, List<@Nullable String>> values = new HashMap<>();
        for (String metric : question.metrics()) {
            List<@Nullable String> found = remote.values(
                    session, names.b(), asked, question.with(Question.Part.METRIC, List.of(metric)), progress);
            for (int i = 0; i < asked.size(); i++) {
                values.computeIfAbsent(asked.get(i).key(), key -> new ArrayList<>())
                        .add(found.get(i));
            }
        }
        return new MetricHistory(
                values,
                problems,
                new Cost(0, 0, 0, (System.nanoTime() - start) / 1_000_000, Optional.of(remote.name())));
    }
}
