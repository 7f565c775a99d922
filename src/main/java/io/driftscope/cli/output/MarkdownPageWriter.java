package io.driftscope.cli.output;

import io.driftscope.cli.Terminal;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.GridFormat;
import io.driftscope.report.page.Page;
import io.driftscope.report.page.TextPage;

/** A page as Markdown, in which each line of prose is a list item. */
final class MarkdownPageWriter extends PageWriter {
    private boolean inList;

    MarkdownPageWriter(Terminal terminal) {
        super(terminal);
    }

    @Override
    void writeLine(String text) {
        inList = !text.isEmpty();
        out().print(inList ? "- " + GridFormat.markdown(text) + "\n" : "\n");
    }

    @Override
    public void table(Grid grid) {
        if (inList) {
            // Without a blank line, the table would be read as part of the last item.
            say("");
        }
        GridFormat.MARKDOWN.write(grid, out());
    }

    @Override
    public void code(String sql) {
        sql.lines().forEach(line -> out().print("    " + Figures.printable(line) + "\n"));
        say("");
    }

    @Override
    public void page(Page page) {
        out().print(TextPage.MARKDOWN.render(page));
    }
}
