package io.driftscope.cli.output;

import io.driftscope.cli.Terminal;
import io.driftscope.report.Grid;
import io.driftscope.report.GridFormat;
import io.driftscope.rows.StagedTable;

/** Prints one table for another program. It has no room for prose, so notes go to standard error. */
public final class DataWriter extends DocumentWriter {
    private final GridFormat format;

    DataWriter(Terminal terminal, GridFormat format) {
        super(terminal);
        this.format = format;
    }

    public void grid(Grid grid) {
        format.write(grid, out());
    }

    /** Streams all the rows, and returns how many there were. */
    public long rows(StagedTable rows) {
        return WriterStream.printCsv(rows, out());
    }

    @Override
    public void note(String line) {
        warn(line);
    }
}
