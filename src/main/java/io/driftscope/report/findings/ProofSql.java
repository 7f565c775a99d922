package io.driftscope.report.findings;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.compute.remote.EngineQuestion;
import io.driftscope.engine.sql.Target;
import io.driftscope.findings.Evidence;
import io.driftscope.findings.Finding;
import io.driftscope.rows.EquivalentSql;
import io.driftscope.settings.EngineSettings;
import io.driftscope.settings.Settings;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.verify.Policy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * The SQL that gives the figures of a finding's evidence.
 *
 * @param local one statement for {@code driftscope sql} and the SQL tab. It names its snapshots, so A and B do not matter.
 *     Its columns are {@code reading} (usual, now or since), {@code segment} (inside or outside) if there is one,
 *     {@code value} and {@code row_count}
 * @param canonical empty if the table has no canonical engine
 */
public record ProofSql(String local, Optional<Canonical> canonical) {
    private static final List<String> READINGS = List.of("usual", "now", "since");
    private static final List<String> FIGURES = List.of("value", "row_count");

    /**
     * The same questions for the canonical engine.
     *
     * @param queries one for each reading, in the evidence's order. None if there is a problem
     * @param problem why the questions cannot be put in the engine's dialect
     */
    public record Canonical(String engine, List<String> queries, Optional<String> problem) {
        /** All the queries, each under the name of its reading. */
        public String script() {
            return IntStream.range(0, queries.size())
                    .mapToObj(i -> "-- Reading: " + READINGS.get(i) + "\n"
                            + queries.get(i).strip() + ";\n")
                    .collect(joining("\n"));
        }
    }

    /** Reads no data. */
    public static ProofSql of(
            Finding finding, TableSession session, Policy policy, Settings settings, Progress progress) {
        return new ProofSql(local(finding), policy.canonical().map(engine -> {
            try {
                Target target = EngineSettings.target(settings, engine);
                List<String> queries = finding.evidence()
                        .readings()
                        .map(Evidence.Reading::diff)
                        .map(diff -> EngineQuestion.diff(session, diff.comparison(), diff.question(), target, progress)
                                .sql())
                        .toList();
                return new Canonical(engine.label(), queries, Optional.empty());
            } catch (UserException untranslatable) {
                return new Canonical(engine.label(), List.of(), Optional.of(untranslatable.problem()));
            }
        }));
    }

    public static String local(Finding finding) {
        // One reading often ends at the snapshot where the next begins, and then they share its query.
        Map<String, String> names = new LinkedHashMap<>();
        BiFunction<MetricDiff, Version, String> at = (diff, version) ->
                names.computeIfAbsent(EquivalentSql.at(diff, version, FIGURES), query -> "state_" + (names.size() + 1));
        List<Evidence.Reading> readings = finding.evidence().readings().toList();
        boolean bySegment = !finding.evidence().segment().isAllRows();
        List<String> selects = new ArrayList<>();
        for (Evidence.Reading reading : readings) {
            MetricDiff diff = reading.diff();
            String select =
                    "SELECT '" + READINGS.get(selects.size()) + "' AS reading, " + (bySegment ? "segment, " : "");
            if (reading.rows() == Evidence.Rows.HELD) {
                selects.add(select + String.join(", ", FIGURES) + " FROM "
                        + at.apply(diff, diff.comparison().b()));
            } else {
                String earlier = at.apply(diff, diff.comparison().a()) + " AS earlier";
                String later = at.apply(diff, diff.comparison().b()) + " AS later";
                selects.add(select.stripTrailing()
                        + FIGURES.stream()
                                .map(name -> "\n  coalesce(later." + name + ", 0) - coalesce(earlier." + name
                                        + ", 0) AS " + name)
                                .collect(joining(","))
                        + "\nFROM " + earlier
                        + (bySegment ? " FULL JOIN " + later + " USING (segment)" : ", " + later));
            }
        }
        return names.entrySet().stream()
                        .map(state -> state.getValue() + " AS (\n" + state.getKey() + "\n)")
                        .collect(joining(", ", "WITH ", "\n"))
                + String.join("\nUNION ALL\n", selects);
    }
}
