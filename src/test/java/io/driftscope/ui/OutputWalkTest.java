package io.driftscope.ui;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.store.Destination;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import io.driftscope.ui.kit.Action;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputWalkTest {
    @Test
    void theWindowSavesNothingIntoATableThatItHasNotOpened(@TempDir Path folder) throws Exception {
        TestTable orders = TestTable.create(folder.resolve("lake/orders"), 2, "order_id long, amount int");
        orders.append(row(1, 10));
        orders.append(row(2, 5));
        TestTable other = TestTable.create(folder.resolve("elsewhere/other"), 2, "id long");
        Destination destination = Destination.of(orders.folder().toString());

        try (TestWindow window = new TestWindow(new Driftscope(folder.resolve("home")), Optional.of(destination))) {
            assertRefused(
                    window,
                    other.folder().resolve("rows.csv"),
                    () -> window.click("#rowsTab").click("#export").click("CSV…"));
            assertRefused(
                    window,
                    other.folder().resolve("checks.yaml"),
                    () -> choose(window, Action.SAVE_CHECK).click("Start a file…"));
            assertRefused(
                    window,
                    other.folder().resolve("runbook.md"),
                    () -> choose(window, Action.SHOW_RUNBOOK).click("Save…"));
            assertRefused(
                    window,
                    other.folder().resolve("evidence.zip"),
                    () -> choose(window, Action.EXPORT_EVIDENCE).click("Save the bundle…"));
        }
    }

    private static TestWindow choose(TestWindow window, Action action) {
        return window.run(() -> window.context().actions().run(action));
    }

    private static void assertRefused(TestWindow window, Path target, Runnable save) {
        window.desktop().willChoose(target);
        save.run();
        assertThat(window.texts()).anyMatch(text -> text.contains(target + ": it lies in the folder of the table"));
        assertThat(target).doesNotExist();
        window.run(() -> window.context().window().dialogs().closeTop());
    }
}
