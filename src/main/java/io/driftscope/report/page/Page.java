package io.driftscope.report.page;

import java.util.List;

/** A document for people, which can be shown as HTML, as Markdown, in a terminal or in the window. */
public record Page(String title, String subtitle, List<Block> blocks) {
    public Page {
        blocks = List.copyOf(blocks);
    }
}
