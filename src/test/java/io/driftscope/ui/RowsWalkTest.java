package io.driftscope.ui;

import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.question.Question;
import io.driftscope.store.Destination;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowsWalkTest {
    @TempDir
    Path folder;

    @Test
    void goesFromABarToItsRowsAndOneRowsLife() throws Exception {
        TestTable table = TestTable.create(folder.resolve("orders"), 2, "order_id long, country string, amount int");
        table.append(row(1, "DE", 10), row(2, "DE", 20), row(3, "BR", 30), row(4, "BR", 40));
        table.deleteByPosition(where("order_id", 1, 3), row(1, "DE", 11), row(3, "BR", 930), row(5, "US", 5));
        Question question = new Question(List.of("sum(amount)"), List.of("country"), List.of(), ZoneOffset.UTC);
        Destination destination = Destination.of(table.folder().toString()).asking(question);

        try (TestWindow window = new TestWindow(new Driftscope(folder.resolve("home")), Optional.of(destination))) {
            window.click("#rowsTab");
            assertThat(window.texts()).contains("+ 1 inserted", "→ 2 updated", "Key: order_id (suggested)");

            window.click("#deltasTab").click(".bar").click("#rowsTab");
            assertThat(window.texts())
                    .contains("+ 0 inserted", "→ 1 updated", "30", "930")
                    .doesNotContain("11");

            Path export = folder.resolve("brazil.csv");
            window.desktop().willChoose(export);
            window.click("#export").click("CSV…");
            assertThat(Files.readAllLines(export)).hasSize(3).last().asString().contains("930", "UPDATE_AFTER");

            assertThat(window.click("930")
                            .press(KeyCode.END)
                            .press(KeyCode.RIGHT)
                            .texts())
                    .contains("→ 1 updated");
            window.click("Life of a row");
            assertThat(window.texts())
                    .contains("→ updated", "+ inserted")
                    .anyMatch(text -> text.startsWith("30 → 930"));
            window.enter("#lifeKey0", "2");
            assertThat(window.texts()).contains("+ inserted").doesNotContain("→ updated");

            window.click("#filesTab");
            assertThat(window.texts()).anyMatch(text -> text.startsWith("Added 1 data file and 1 delete file"));
            window.click("#deltasTab").click("#more").click("Show SQL for this result");
            assertThat(window.texts()).contains("70", "970", "900");
        }
    }
}
