package io.driftscope.diff;

import io.driftscope.duckdb.QueryException;
import io.driftscope.scan.Relation;
import io.driftscope.scan.Slice;
import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Works out the partial results that slices still lack. */
record SliceTotals(Reading reading, ReadLog log, Progress progress) {
    PartialTable tableFor(BoundQuestion question, Side side, SplitMetrics split) {
        return reading.partials().tableFor(question, side, reading.lookups().joins(side.lookups(), progress), split);
    }

    PartialTable fill(String stage, BoundQuestion question, Side side, SplitMetrics split, List<Slice> wanted) {
        return fill(stage, question, side, split, wanted, soFar -> {});
    }

    /** @param afterBatch is given the slices that have been read so far */
    PartialTable fill(
            String stage,
            BoundQuestion question,
            Side side,
            SplitMetrics split,
            List<Slice> wanted,
            Consumer<List<Slice>> afterBatch) {
        List<Slice> read = new ArrayList<>();
        PartialTable table = tableFor(question, side, split);
        log.inBatches(stage, table.missing(wanted), batch -> {
            try (Relation relation = reading.read(side, batch, progress)) {
                table.add(batch, relation, progress);
            } catch (QueryException failure) {
                throw new DamagedSlices(
                                reading.database(),
                                part -> reading.read(side.version(), part, side.columns(), progress),
                                progress)
                        .explain(failure, batch);
            }
            read.addAll(batch);
            afterBatch.accept(read);
        });
        return table;
    }
}
