package io.driftscope.findings.profile;

import static java.util.stream.Collectors.toMap;
import static java.util.Objects.requireNonNull;

import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Workspace;
import io.driftscope.findings.shape.TableShape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Gives each load's profile, from the cache or else from its rows. */
public final class Profiler {
    private final Workspace workspace;
    private final TableShape shape;
    private final ChangeTables changes;
    private final ProfileCache.Section cache;

    /** @param cache must be particular to the table, its shape and the time zone */
    public Profiler(Workspace workspace, TableShape shape, ChangeTables changes, ProfileCache.Section cache) {
        this.workspace = workspace;
        this.shape = shape;
        this.changes = changes;
        this.cache = cache;
    }

    public List<LoadProfile> of(List<Load> loads) {
        return of(loads, "true");
    }

    /** With the cells confined to the inserted rows that pass a filter over the slots. The changes stay whole. */
    public List<LoadProfile> of(List<Load> loads, String filter) {
        Function<Load, String> name = load -> load.id() + " where " + filter;
        Map<Integer, LoadProfile> found = new HashMap<>();
        loads.forEach(load ->
                cache.read(name.apply(load), LoadProfile.class).ifPresent(profile -> found.put(load.index(), profile)));
        changes.forEachBatch(
                loads.stream().filter(load -> !found.containsKey(load.index())).toList(), (batch, rows) -> {
                    Map<Integer, List<LoadProfile.Changes>> counts =
                            new ChangeCounter(workspace, shape).count(batch, rows);
                    CellCounter counter = new CellCounter(workspace, shape);
                    Map<Integer, Integer> thinning = batch.stream()
                            .collect(toMap(Load::index, load -> counter.thinning(counts.getOrDefault(load.index(), List.of()))));
                    Map<Integer, CellCounter.Cells> cells = counter.count(rows, filter, thinning);
                    for (Load load : batch) {
                        CellCounter.Cells own = cells.getOrDefault(load.index(), new CellCounter.Cells());
                        LoadProfile profile = new LoadProfile(
                                changes.rate(load),
changes.rate(load) * requireNonNull(thinning.get(load.index())),
                                counts.getOrDefault(load.index(), List.of()),
                                own.cells,
                                own.figures());
                        cache.write(name.apply(load), profile);
                        found.put(load.index(), profile);
                    }
                });
        return loads.stream()
                .map(load -> requireNonNull(found.get(load.index())))
                .toList();
    }
}
