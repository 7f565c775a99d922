package io.driftscope.scan;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sandbox;
import io.driftscope.scan.deletes.EqualityDeletes;
import io.driftscope.scan.deletes.PositionDeletes;
import io.driftscope.scan.parquet.LocalParquet;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;

/** Turns slices into relations: iceberg-core has planned them, and DuckDB will read them. Not thread-safe. */
public final class SliceReader {
    private static final String ROWS = "_rows";

    /** Slices that need the same joins are read together, so that those without deletes pay for none. */
    private record Joins(boolean position, boolean equality) {}

    private final OpenTable table;
    private final Sandbox sandbox;
    private final LocalParquet parquet;

    private final Map<String, List<String>> pathsByDeleteFile = new HashMap<>();
    private final Set<String> nearMisses = new HashSet<>();

    public SliceReader(OpenTable table, Sandbox sandbox) {
        this.table = table;
        this.sandbox = sandbox;
        this.parquet = new LocalParquet(table, sandbox);
    }

    /**
     * Lets DuckDB reach the slices' files, wherever they lie. This may replace the sandbox's database, so it comes
     * before anything is put there. It opens no file.
     */
    public void admit(Stream<Slice> slices) {
        parquet.trim();
        List<String> paths = new ArrayList<>();
        Set<String> deletes = new HashSet<>();
        slices.forEach(slice -> {
            paths.add(slice.path());
            slice.deletes().forEach(delete -> deletes.add(delete.location()));
        });
        paths.addAll(deletes);
        sandbox.allow(parquet.locate(paths));
    }

    /**
     * Declares that these slices will be read, in any number of batches, so that the user is asked before a big
     * download.
     */
    public void announce(List<Slice> slices, List<BoundColumn> columns, Progress progress) {
        if (table.storage().remote().isPresent()) {
            parquet.remote()
                    .announce(slices.stream().<ContentFile<?>>map(Slice::file).toList(), columns, progress);
        }
    }

    /** Downloads these columns of a few slices at once, of whichever snapshots, so that reading them waits for no store. */
    public void prefetch(Map<Slice, List<BoundColumn>> wanted, Progress progress) {
        if (table.storage().remote().isPresent()) {
            parquet.remote().prefetch(wanted, progress);
        }
    }

    /** Declares the slices that will be read next. Their footers are read while DuckDB leaves a core idle. */
    public void openAhead(List<Slice> slices, Progress progress) {
        parquet.openAhead(slices.stream().<ContentFile<?>>map(Slice::file).toList(), progress);
    }

    /** The slices must have been admitted. Those with equality deletes must be all of one snapshot. */
    public Relation read(List<Slice> slices, List<BoundColumn> columns, Progress progress) {
        if (slices.isEmpty()) {
            return new Relation(BoundColumn.noRows(columns), () -> {});
        }
        Database database = sandbox.database();
        FileScan scan = new FileScan(parquet, progress);
        String positions = database.newTableName("deleted");
        boolean eroded = slices.stream().anyMatch(PositionDeletes::applyTo);
        Runnable cleanUp = () -> {
            if (eroded) {
                database.drop(positions);
            }
            scan.close();
        };
        try {
            if (eroded) {
                nearMisses.addAll(positionDeletes(scan, progress).load(slices, positions));
            }
            Map<Joins, List<Integer>> groups = new LinkedHashMap<>();
            for (int index = 0; index < slices.size(); index++) {
                Slice slice = slices.get(index);
                groups.computeIfAbsent(
                                new Joins(PositionDeletes.applyTo(slice), slice.hasEqualityDeletes()),
                                joins -> new ArrayList<>())
                        .add(index);
            }
            String sql = groups.entrySet().stream()
                    .map(group -> select(scan, slices, group.getValue(), columns)
                            + (group.getKey().position() ? positionJoin(positions) : ""))
                    .collect(joining(" UNION ALL "));
            return new Relation(sql, cleanUp);
        } catch (RuntimeException failure) {
            cleanUp.run();
            throw failure;
        }
    }

    /** For readers in this package that apply the deletes themselves. */
    FileScan scan(Progress progress) {
        return new FileScan(parquet, progress);
    }

    PositionDeletes positionDeletes(FileScan scan, Progress progress) {
        return new PositionDeletes(table, sandbox.database(), scan, pathsByDeleteFile, progress);
    }

    /** Whether a delete that was read names this slice's file with another scheme or host. */
    public boolean isNearlyMissed(Slice slice) {
        return nearMisses.contains(slice.path());
    }

    /** Whether one of the slice's files was found to hold another number of rows than its manifest records. */
    public boolean isMiscounted(Slice slice) {
        return parquet.isMiscounted(slice.file()) || slice.deletes().stream().anyMatch(parquet::isMiscounted);
    }

    private String select(FileScan scan, List<Slice> all, List<Integer> indexes, List<BoundColumn> columns) {
        EqualityDeletes equality =
                new EqualityDeletes(table, scan, indexes.stream().map(all::get).toList());
        List<FileScan.Input> inputs = new ArrayList<>();
        for (int index : indexes) {
            Slice slice = all.get(index);
            Map<String, Long> constants = new HashMap<>(Map.of(Relation.SLICE, (long) index));
            if (slice.hasEqualityDeletes()) {
                constants.putAll(equality.constants(slice, slice.file()));
            }
            inputs.add(new FileScan.Input(slice.file(), slice.spec(), constants));
        }
        Map<String, BoundColumn> read = new LinkedHashMap<>();
        List<String> output = new ArrayList<>(List.of(Relation.SLICE));
        for (int position = 0; position < columns.size(); position++) {
            read.put(BoundColumn.slot(position), columns.get(position));
            output.add(BoundColumn.slot(position));
        }
        read.putAll(equality.keyColumns());
        return "SELECT " + String.join(", ", output) + " FROM (" + scan.select(inputs, read) + ") AS " + ROWS
                + equality.antiJoins(ROWS);
    }

    private static String positionJoin(String positions) {
        return " ANTI JOIN " + positions + " ON " + Relation.SLICE + " = " + positions + ".slice AND " + ROWS + "."
                + FileScan.ROW + " = " + positions + ".position";
    }
}
