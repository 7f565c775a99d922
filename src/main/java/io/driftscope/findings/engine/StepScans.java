package io.driftscope.findings.engine;

import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.SampleRule;
import io.driftscope.table.Version;
import io.driftscope.timeline.Lineage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Plans which files of which snapshots an engine must read to find what some loads changed. */
record StepScans(FileRowCounts files, RemoteSql sql) {
    /** Athena takes queries of up to 256 KB, and one may have each list of paths twice. */
    static final int MAX_LISTED_CHARACTERS = 80_000;
    /** Each scan is a stage of the query. Trino allows 150, and one query may have each scan twice. */
    private static final int MAX_SCANS = 48;
    /** Each scan spells out its columns, so a wide table gets fewer scans in a query. */
    private static final int MAX_SCANNED_COLUMNS = 2_000;

    /**
     * One side of a load.
     *
     * @param paths the only files that need to be read, or none for the whole snapshot
     */
    record Scan(int load, int sign, Version version, List<String> paths) {}

    /** The scans, in groups that each fit one query. A load's two sides stay together. */
    List<List<Scan>> of(List<Load> loads, int columns) {
        int maxScans = Math.max(2, Math.min(MAX_SCANS, MAX_SCANNED_COLUMNS / Math.max(1, columns)));
        files.expect(loads.stream().map(Load::change).toList());
        List<List<Scan>> groups = new ArrayList<>();
        List<Scan> group = new ArrayList<>();
        for (Load load : loads) {
            List<Scan> own = of(load);
            if (group.size() + own.size() > maxScans || characters(group) + characters(own) > MAX_LISTED_CHARACTERS) {
                groups.add(group);
                group = new ArrayList<>();
            }
            group.addAll(own);
        }
        if (!group.isEmpty()) {
            groups.add(group);
        }
        return groups;
    }

    /** Deletes only accumulate along a line of snapshots, so there a file with as many rows as before has the same ones. */
    private List<Scan> of(Load load) {
        FileRowCounts.Difference difference = files.difference(load.change());
        List<Scan> sides = List.of(
                new Scan(
                        load.index(),
                        -1,
                        load.start(),
                        List.copyOf(difference.removed().keySet())),
                new Scan(
                        load.index(),
                        1,
                        load.end(),
                        List.copyOf(difference.added().keySet())));
        if (Lineage.of(load.change()) == Lineage.ANCESTOR && characters(sides) <= MAX_LISTED_CHARACTERS) {
            return sides.stream().filter(side -> !side.paths().isEmpty()).toList();
        }
        return sides.stream()
                .filter(side -> side.version().snapshot().isPresent())
                .map(side -> new Scan(side.load(), side.sign(), side.version(), List.of()))
                .toList();
    }

    private static int characters(List<Scan> scans) {
        return scans.stream()
                .flatMap(scan -> scan.paths().stream())
                .mapToInt(String::length)
                .sum();
    }

    /** The sampled rows of all the scans, for a FROM clause. */
    String union(List<Scan> scans, SampleRule sample, Function<Scan, List<String>> items) {
        return RemoteSql.union(scans.stream()
                .map(scan -> {
                    List<Fragment> filters = new ArrayList<>(sql.sampled(scan.version(), sample));
                    if (!scan.paths().isEmpty()) {
                        filters.add(sql.isIn(scan.paths()));
                    }
                    return sql.select(scan.version(), items.apply(scan), filters);
                })
                .toList());
    }
}
