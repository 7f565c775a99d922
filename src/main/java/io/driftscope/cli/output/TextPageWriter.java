package io.driftscope.cli.output;

import io.driftscope.cli.Terminal;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.GridFormat;
import io.driftscope.report.page.Page;
import io.driftscope.report.page.TextPage;

/** A page as plain text, for a terminal. */
final class TextPageWriter extends PageWriter {
    TextPageWriter(Terminal terminal) {
        super(terminal);
    }

    @Override
    void writeLine(String text) {
        out().print(text + "\n");
    }

    @Override
    public void table(Grid grid) {
        GridFormat.TEXT.write(grid, out());
    }

    @Override
    public void code(String sql) {
        sql.lines().map(Figures::printable).forEach(this::writeLine);
        say("");
    }

    @Override
    public void page(Page page) {
        out().print(TextPage.PLAIN.render(page));
    }
}
