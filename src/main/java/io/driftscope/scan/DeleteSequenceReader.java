package io.driftscope.scan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.scan.deletes.EqualityDeletes;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;

/**
 * Reads slices with their deleted rows left in, each with the sequence number of the first delete that hits it. One
 * pass then serves every snapshot of a stream of upserts.
 */
public final class DeleteSequenceReader {
    /** NULL for a row that no delete hits. */
    public static final String DELETED_AT = "_deleted_at";

    private static final String ROWS = "_rows";

    private final OpenTable table;
    private final Database database;
    private final SliceReader reader;
    private final Progress progress;

    public DeleteSequenceReader(OpenTable table, Database database, SliceReader reader, Progress progress) {
        this.table = table;
        this.database = database;
        this.reader = reader;
        this.progress = progress;
    }

    /** The slices must have been admitted, and be all of one snapshot. There must be at least one. */
    public Relation read(List<Slice> slices, List<BoundColumn> columns) {
        FileScan scan = reader.scan(progress);
        try {
            return read(scan, slices, columns);
        } catch (RuntimeException failure) {
            scan.close();
            throw failure;
        }
    }

    private Relation read(FileScan scan, List<Slice> slices, List<BoundColumn> columns) {
        EqualityDeletes equality = new EqualityDeletes(table, scan, slices);
        List<FileScan.Input> inputs = new ArrayList<>();
        for (Slice slice : slices) {
            Map<String, Long> constants = new HashMap<>(equality.constants(slice, slice.file()));
            constants.put(Relation.SLICE, (long) inputs.size());
            inputs.add(new FileScan.Input(slice.file(), slice.spec(), constants));
        }
        Map<String, BoundColumn> read = new LinkedHashMap<>();
        columns.forEach(column -> read.put(BoundColumn.slot(read.size()), column));
        String slots = read.keySet().stream().map(slot -> ", " + slot).collect(joining());
        read.putAll(equality.keyColumns());

        StringBuilder from = new StringBuilder("(" + scan.select(inputs, read) + ") AS " + ROWS);
        List<String> hits = new ArrayList<>(List.of("hit.sequence"));
        for (EqualityDeletes.Keyed deletes : equality.keyed()) {
            String alias = "equality" + hits.size();
            from.append(
                    " ASOF LEFT JOIN (" + deletes.sql() + ") AS " + alias + " ON " + deletes.condition(ROWS, alias));
            hits.add(alias + "." + EqualityDeletes.SEQUENCE);
        }
        String positions = deletedPositions(scan, slices);
        return new Relation(
                "SELECT " + Relation.SLICE + ", least(" + String.join(", ", hits) + ") AS " + DELETED_AT + slots
                        + " FROM " + from + " LEFT JOIN " + positions + " AS hit ON hit.owner = " + Relation.SLICE
                        + " AND hit.position = " + ROWS + "." + FileScan.ROW,
                () -> {
                    database.drop(positions);
                    scan.close();
                });
    }

    /** Each delete is loaded as if it were its data file's only one, to record which delete removed each position. */
    private String deletedPositions(FileScan scan, List<Slice> slices) {
        List<Slice> singles = new ArrayList<>();
        List<Integer> owners = new ArrayList<>();
        for (int owner = 0; owner < slices.size(); owner++) {
            Slice slice = slices.get(owner);
            for (DeleteFile delete : slice.deletes()) {
                if (delete.content() == FileContent.POSITION_DELETES) {
                    singles.add(new Slice(slice.file(), slice.spec(), List.of(delete), 0));
                    owners.add(owner);
                }
            }
        }
        String loaded = database.newTableName("deleted");
        String first = database.newTableName("first_deletes");
        try {
            reader.positionDeletes(scan, progress).load(singles, loaded);
            String sql = Sql.fill(
                    """
                    CREATE TABLE ${first} AS
                    WITH sources AS (
                        SELECT unnest(range(${count})) AS slice, ${owners} AS owner, ${sequences} AS sequence
                    )
                    SELECT owner, position, min(sequence) AS sequence
                    FROM ${loaded} JOIN sources USING (slice)
                    GROUP BY ALL""",
                    Map.of(
                            "first",
                            first,
                            "count",
                            Integer.toString(singles.size()),
                            "owners",
                            Sql.unnested(owners.stream()),
                            "sequences",
                            Sql.unnested(singles.stream()
                                    .map(single -> requireNonNullElse(
                                            single.deletes().get(0).dataSequenceNumber(), 0L))),
                            "loaded",
                            loaded));
            database.execute(sql, progress);
            return first;
        } finally {
            database.drop(loaded);
        }
    }
}
