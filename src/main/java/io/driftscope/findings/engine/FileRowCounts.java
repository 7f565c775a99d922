package io.driftscope.findings.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.driftscope.engine.Engine;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which data files each step changed, by having the engine count each file's live rows in each snapshot. This
 * needs no manifest, and trusts no snapshot summary.
 */
final class FileRowCounts {
    /** Each snapshot is a stage of the query, and Trino allows 150. */
    private static final int MAX_STEPS = 32;

    /** A file that gained or lost deletes is on both sides. Each has its number of live rows, in the order of the paths. */
    record Difference(SortedMap<String, Long> removed, SortedMap<String, Long> added) {
        SortedMap<String, Long> side(boolean isAdded) {
            return isAdded ? added : removed;
        }

        long rows(boolean isAdded) {
            return side(isAdded).values().stream().mapToLong(Long::longValue).sum();
        }
    }

    private final Engine engine;
    private final RemoteSql sql;
    private final Progress progress;
    private final Map<Version, Long> counts = new HashMap<>();
    private final Map<Comparison, Difference> differences = new HashMap<>();
    private final Set<Comparison> expected = new LinkedHashSet<>();

    FileRowCounts(Engine engine, RemoteSql sql, Progress progress) {
        this.engine = engine;
        this.sql = sql;
        this.progress = progress;
    }

    /** They are read together when the first answer is missing, and not at all if the cache makes that needless. */
    void expect(List<Comparison> steps) {
        steps.stream().filter(step -> !differences.containsKey(step)).forEach(expected::add);
    }

    long count(Version version) {
        if (version.snapshot().isEmpty()) {
            return 0;
        }
        if (!counts.containsKey(version)) {
            expected.add(new Comparison(version, version));
            readExpected();
        }
        return requireNonNull(counts.get(version));
    }

    Difference difference(Comparison step) {
        if (!differences.containsKey(step)) {
            expected.add(step);
            readExpected();
        }
        return requireNonNull(differences.get(step));
    }

    private void readExpected() {
        List<Comparison> steps = List.copyOf(expected);
        expected.clear();
        for (int first = 0; first < steps.size(); first += MAX_STEPS) {
            read(steps.subList(first, Math.min(steps.size(), first + MAX_STEPS)));
        }
    }

    private void read(List<Comparison> steps) {
        List<Version> versions = steps.stream()
                .flatMap(step -> Stream.of(step.a(), step.b()))
                .filter(version -> version.snapshot().isPresent())
                .distinct()
                .toList();
        boolean hasEmptySide = steps.stream()
                .anyMatch(step ->
                        step.a().snapshot().isEmpty() || step.b().snapshot().isEmpty());
        List<List<@Nullable String>> files = versions.isEmpty()
                ? List.of()
                : engine.query(query(versions, hasEmptySide), progress).rows();
        ToLongBiFunction<List<@Nullable String>, Integer> rows =
                (file, position) -> position < 0 ? 0 : Long.parseLong(String.valueOf(file.get(1 + position)));
        IntStream.range(0, versions.size())
                .forEach(position -> counts.put(
                        versions.get(position),
                        files.stream()
                                .mapToLong(file -> rows.applyAsLong(file, position))
                                .sum()));
        for (Comparison step : steps) {
            int a = versions.indexOf(step.a());
            int b = versions.indexOf(step.b());
            Difference difference = new Difference(new TreeMap<>(), new TreeMap<>());
            for (List<@Nullable String> file : files) {
                long before = rows.applyAsLong(file, a);
                long after = rows.applyAsLong(file, b);
                if (before != after && before > 0) {
                    difference.removed().put(String.valueOf(file.get(0)), before);
                }
                if (before != after && after > 0) {
                    difference.added().put(String.valueOf(file.get(0)), after);
                }
            }
            differences.put(step, difference);
        }
    }

    /** A path and its rows in each version. The files that no step changed come as one row without a path. */
    private String query(List<Version> versions, boolean hasEmptySide) {
        List<String> selects = IntStream.range(0, versions.size())
                .mapToObj(index -> sql.select(
                        versions.get(index), List.of(index + " AS v", sql.dataFile() + " AS data_file"), List.of()))
                .toList();
        BiFunction<String, String, String> each = (template, separator) -> IntStream.range(0, versions.size())
                .mapToObj(index -> template.replace("#", Integer.toString(index)))
                .collect(joining(separator));
        String changed = hasEmptySide ? "true" : each.apply("n# <> n0", " OR ");
        return "SELECT changed_file, " + each.apply("sum(n#) AS n#", ", ")
                + " FROM (SELECT CASE WHEN " + changed + " THEN data_file END AS changed_file, "
                + each.apply("n#", ", ")
                + " FROM (SELECT data_file, " + each.apply("count(CASE WHEN v = # THEN 1 END) AS n#", ", ")
                + " FROM " + RemoteSql.union(selects) + " GROUP BY data_file) by_file) marked GROUP BY changed_file";
    }
}
