package io.driftscope.cli.output;

import io.driftscope.cli.Terminal;
import io.driftscope.report.GridFormat;
import java.util.Locale;

/** The values of {@code --format}. */
public enum OutputFormat {
    TABLE,
    JSON,
    CSV,
    MARKDOWN;

    public void print(Document document, Terminal terminal) {
        switch (this) {
            case TABLE -> document.page().accept(new TextPageWriter(terminal));
            case JSON -> document.json().accept(terminal.out());
            case CSV -> document.data().accept(dataWriter(terminal));
            case MARKDOWN -> document.page().accept(new MarkdownPageWriter(terminal));
        }
        terminal.out().flush();
    }

    /** For rows that cannot wait for their document, in a format that {@link #isData() is data}. */
    public DataWriter dataWriter(Terminal terminal) {
        return new DataWriter(terminal, GridFormat.CSV);
    }

    /** Whether it is read in a terminal, where long lists are cut short by default. */
    public boolean isForScreen() {
        return this == TABLE;
    }

    /** Whether it prints a document's data, which lists every row. */
    public boolean isData() {
        return this == CSV;
    }

    /** As it is typed, for the help and for shell completion. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
