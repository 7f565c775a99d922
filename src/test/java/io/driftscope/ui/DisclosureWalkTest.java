package io.driftscope.ui;

import static io.driftscope.testing.Row.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DisclosureWalkTest {
    @Test
    void theWindowObeysNoControlCharacterAndExportsOnlyTickedText(@TempDir Path folder) throws Exception {
        TestTable orders = TestTable.create(folder.resolve("orders"), 2, "id long, right\u202eleft string");
        orders.append(row(1, "a"));
        orders.summary("job", "load\u202e https://ann:hush@h")
                .summary("ticket", "DATA-7")
                .summary("reason", "not ticked")
                .append(row(2, "b"));
        Driftscope driftscope = new Driftscope(folder.resolve("home"));
        driftscope.run("open", orders.folder().toString());
        Path bundle = folder.resolve("evidence.zip");

        try (TestWindow window = new TestWindow(driftscope, driftscope.windows().get(0))) {
            window.desktop().willChoose(bundle);
            window.settle().click("#exportEvidence");
            assertThat(window.texts())
                    .contains("right\\u202eleft", "reason")
                    .noneMatch(text -> text.contains("\u202e") || text.contains("hush"));
            window.click("None").click("ticket").click("Save the bundle…").click("Done");
        }

        try (ZipFile zip = new ZipFile(bundle.toFile())) {
            assertThat(new String(
                            zip.getInputStream(zip.getEntry("report.html")).readAllBytes(), UTF_8))
                    .contains("DATA-7", "These columns were dropped")
                    .doesNotContain("not ticked", "hush");
        }
    }
}
