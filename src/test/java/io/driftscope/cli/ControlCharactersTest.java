package io.driftscope.cli;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.report.page.Block;
import io.driftscope.report.page.HtmlPage;
import io.driftscope.report.page.Page;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControlCharactersTest {
    private static final String TEXT = "a\u001b[2J\u009b\u202e\u2066\rz";
    private static final String SHOWN = "a\\x1b[2J\\u009b\\u202e\\u2066\\rz";
    private static final String OBEYED = "[\u001b\u009b\u202e\u2066]|\r(?!\n)";

    private Driftscope driftscope;
    private String table = "";

    @BeforeEach
    void writeTable(@TempDir Path folder) {
        TestTable written = TestTable.create(folder.resolve("t"), 2, "id long, k string, " + TEXT + " long");
        written.append(row(1, "plain", 1));
        written.summary("job", TEXT).append(row(2, TEXT, 2));
        table = written.folder().toString();
        driftscope = new Driftscope(folder.resolve("home"));
    }

    @Test
    void noCommandLetsThemThrough() {
        for (List<String> command : List.of(
                List.of("snapshots"),
                List.of("schema"),
                List.of("changes"),
                List.of("explain", "--by", "k"),
                List.of("diff", "--by", "no" + TEXT),
                List.of("diff", "--" + TEXT))) {
            for (String format : List.of("table", "markdown", "json")) {
                Driftscope.Outcome outcome =
                        driftscope.run(Stream.concat(command.stream(), Stream.of(table, "--format", format))
                                .toArray(String[]::new));
                assertThat(outcome.out() + outcome.err()).isNotEmpty().doesNotContainPattern(OBEYED);
            }
        }
        assertThat(driftscope.run("diff", table, "--by", "k").out()).contains(SHOWN);
    }

    @Test
    void dataStaysExact() {
        assertThat(driftscope.run("diff", table, "--by", "k", "--format", "csv").out())
                .contains(TEXT);
        assertThat(driftscope.run("snapshots", table, "--format", "json").json().findValuesAsText("job"))
                .contains(TEXT);
    }

    @Test
    void progressAndHtmlShowThem() {
        StringWriter err = new StringWriter();
        new Terminal(new PrintWriter(new StringWriter()), new PrintWriter(err), true).withProgress(progress -> {
            progress.report(TEXT, 0);
            return "";
        });

        assertThat(err.toString()).contains(SHOWN);
        assertThat(HtmlPage.render(new Page(TEXT, "", List.of(new Block.Code(TEXT)))))
                .contains(SHOWN)
                .doesNotContainPattern(OBEYED);
    }
}
