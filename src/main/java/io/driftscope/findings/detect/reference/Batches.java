package io.driftscope.findings.detect.reference;

import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import java.util.List;
import java.util.Optional;

/** The rows that each load added to a reference table, and the table's earlier rows in blocks of about as many. */
final class Batches {
    /** Fewer new rows are judged only by their largest value. */
    static final int MIN_ROWS = 10;

    private static final int LARGE_BLOCK = 30;
    /** The latest rows that are cut into blocks. */
    private static final int MAX_EARLIER_ROWS = 5_000;
    /** Rows that are dated this many days before the table's newest complete its past, when less was recorded. */
    private static final int MAX_AGE = 30;
    /** Rows that are dated less than this many days before a load may still be waiting for their values. */
    private static final int SETTLING_DAYS = 7;

    private static final int MAX_COLUMNS = 100;

    private final TableHistory history;
    private final List<TableColumn> columns;

    Batches(TableHistory history) {
        this.history = history;
        this.columns = Slots.union(history.shape().measures(), history.shape().content()).stream()
                .limit(MAX_COLUMNS)
                .toList();
    }

    /** A load's new rows, without those of the distant past and those whose day is not over. */
    OwnRows rowsOf(Load load) {
        return OwnRows.of(List.of(load), RowKind.INSERTED, FindingSegment.ALL_ROWS)
                .and("coalesce(_day BETWEEN " + (history.dayReachedBefore(load) - MAX_AGE) + " AND " + (dayOf(load) - 1)
                        + ", true)");
    }

    List<RowBlock> addedBy(Load load) {
        if (history.profile(load).rows(RowKind.INSERTED) == 0 || columns.isEmpty()) {
            return List.of();
        }
        OwnRows rows = rowsOf(load);
        return List.of(history.cache()
                .get(
                        "batch of " + load.id() + rows.test(),
                        RowBlock[].class,
                        () -> RowBlock.of(history, columns, "SELECT 0 AS _block, * " + history.sampled(rows))));
    }

    /** The blocks of the table as it was before a load. Without a time, the rows' stored order keeps batches together. */
    List<RowBlock> before(Load load, long batchRows) {
        int size = batchRows < LARGE_BLOCK ? MIN_ROWS : LARGE_BLOCK;
        String order = history.shape().time().isPresent() ? " ORDER BY _day DESC, " + Slots.hashOf(columns) : "";
        return List.of(history.cache()
                .get(
                        "blocks of " + size + " before " + load.id(),
                        RowBlock[].class,
                        () -> RowBlock.of(
                                history,
                                columns,
                                "FROM (SELECT (row_number() OVER () - 1) // " + size + " AS _block, * FROM ("
                                        + settled(load) + order + " LIMIT " + MAX_EARLIER_ROWS
                                        + ")) QUALIFY count(*) OVER (PARTITION BY _block) = " + size)));
    }

    /** All of the table before a load, as one block. */
    List<RowBlock> wholeBefore(Load load) {
        return List.of(history.cache()
                .get(
                        "whole before " + load.id(),
                        RowBlock[].class,
                        () -> RowBlock.of(history, columns, "SELECT 0 AS _block, * " + settled(load))));
    }

    String settled(Load load) {
        return "FROM (" + history.held(load.start(), Optional.empty(), load) + ") WHERE coalesce(_day < "
                + (dayOf(load) - SETTLING_DAYS) + ", true)";
    }

    private long dayOf(Load load) {
        return load.time().atZone(history.zone()).toLocalDate().toEpochDay();
    }
}
