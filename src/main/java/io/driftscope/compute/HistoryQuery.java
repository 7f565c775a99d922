package io.driftscope.compute;

import io.driftscope.compute.remote.EngineHistory;
import io.driftscope.question.Question;
import io.driftscope.scan.SpanFinder;
import io.driftscope.table.Comparison;
import io.driftscope.table.Lookup;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import io.driftscope.timeline.Lookups;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Answers a question at many versions of a table. Its dimensions are left out. */
public final class HistoryQuery {
    /** How much to read, and in what portions. */
    public enum Pace {
        /** Everything, with the least work. */
        AT_ONCE,
        /** Everything, the newest versions first and then ever more of the older ones. */
        NEWEST_FIRST,
        /** The same, but stopping once a few times the table's rows have been read. */
        WHILE_CHEAP,
        /** While cheap, and without the files that all versions share: only differences of sums and counts are right. */
        DIFFERENCES
    }

    private final TableSession session;
    private final Comparison names;
    private final Question question;

    /** Where a version lacks one of the question's names, it means the field with that name in {@code names}. */
    public HistoryQuery(TableSession session, Comparison names, Question question) {
        this.session = session;
        // Another table's field ids mean nothing here.
        this.names = names.isAcrossTables() ? new Comparison(names.a(), names.a()) : names;
        this.question = question.with(Question.Part.DIMENSION, List.of());
    }

    public MetricHistory at(Collection<Version> versions, Pace pace, Progress progress) {
        return at(versions, pace, progress, soFar -> {});
    }

    /** A version without lookups gets those of the comparison, as they stood at its moment. */
    public MetricHistory at(Collection<Version> versions, Pace pace, Progress progress, Consumer<MetricHistory> soFar) {
        List<Lookup> lookups = Lookups.overTime(names);
        Map<String, Version> joined = new LinkedHashMap<>();
        versions.forEach(version -> joined.putIfAbsent(
                version.key(), version.lookups().isEmpty() ? Lookups.join(version, lookups) : version));
        List<Version> oldestFirst = joined.values().stream()
                .distinct()
                .sorted(Comparator.comparingLong(SpanFinder::sequenceOf)
                        .thenComparing(version -> version.committed().orElse(Instant.MIN))
                        .thenComparing(Version::lookupMoment))
                .toList();
        Consumer<MetricHistory> report = part -> soFar.accept(part.alsoUnder(joined));
        return session.remote()
                .map(remote ->
                        new EngineHistory(session, remote, names, question).run(oldestFirst, pace, progress, report))
                .orElseGet(() -> new LocalHistory(session, names, question, pace, progress).run(oldestFirst, report))
                .alsoUnder(joined);
    }
}
