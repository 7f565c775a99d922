package io.driftscope.ui;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.driftscope.catalog.Preset;
import io.driftscope.store.Destination;
import io.driftscope.task.Progress;
import io.driftscope.testing.CatalogTables;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import io.driftscope.ui.connection.UserPrompts;
import io.driftscope.ui.shell.TableWatch;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.Tasks;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.util.WaitForAsyncUtils;

class ConnectionWalkTest {
    private @TempDir Path folder;

    @Test
    void aCatalogIsTriedSavedSearchedAndWatched() throws Exception {
        String uri = "jdbc:sqlite:" + folder.resolve("catalog.db");
        TestTable first = TestTable.create(folder.resolve("first"), 2, "id long");
        first.append(row(1));
        try (JdbcCatalog writer = CatalogTables.jdbc(
                        "prod", uri, folder.resolve("warehouse").toString(), Map.of());
                TestWindow window = new TestWindow(
                        new Driftscope(folder.resolve("home")),
                        Optional.of(Destination.of(first.folder().toString())))) {
            writer.createNamespace(Namespace.of("sales"));
            org.apache.iceberg.Table orders = CatalogTables.writeOrders(writer, "sales", "orders");
            CatalogTables.writeView(writer, "sales", "recent");

            window.click("Add a catalog");
            ComboBox<?> presets = (ComboBox<?>) window.find("#preset");
            window.run(() -> presets.getSelectionModel()
                            .select(presets.getItems().indexOf(Preset.JDBC)))
                    .fill("#field-name", "prod")
                    // The message must not depend on a binding that nothing refers to.
                    .run(System::gc)
                    .click("Test connection");
            assertThat(window.texts()).anyMatch(text -> text.contains("needs \"Address\""));
            window.fill("#field-uri", uri + "x").click("Test connection");
            assertThat(window.find(".failed").getAccessibleText()).endsWith("failed");
            window.fill("#field-uri", uri).click("Test connection");
            assertThat(window.texts()).contains("sales.orders has 3 snapshots.");
            window.click("Save").click("prod").click("sales");
            assertThat(window.texts()).contains("orders", "recent (view)");

            window.press(KeyCode.CONTROL, KeyCode.K).enter("#palette-search", "sales ord");
            assertThat(window.subject().table().fullName()).isEqualTo("prod.sales.orders");
            window.press(KeyCode.CONTROL, KeyCode.K).enter("#palette-search", "main~1");
            String b = window.subject().comparison().b().id();
            assertThat(b).isEqualTo(String.valueOf(orders.currentSnapshot().parentId()));

            orders.newAppend().commit();
            Driftscope watcher = new Driftscope(folder.resolve("home"));
            TableContext inline = new TableContext(Context.of(
                    new Tasks(Runnable::run, Runnable::run, Runnable::run),
                    watcher.wiring().services(),
                    window.desktop()));
            inline.analysis().begin(Optional.of(window.subject()));
            new TableWatch(watcher.wiring().tables(), inline).look();
            assertThat(inline.stale().get()).isTrue();
            window.run(() -> window.context().stale().set(true)).click("The table has new commits: load them");
            assertThat(window.subject().comparison().b().id()).isEqualTo(b);
            assertThat(window.subject().table().metadata().snapshots()).hasSize(4);
            assertThat(window.texts()).noneMatch(text -> text.contains("new commits"));
        }
    }

    @Test
    void workWaitsForASecretAndForConsentToDownload() throws Exception {
        TestTable table = TestTable.create(folder.resolve("table"), 2, "id long");
        table.append(row(1));
        try (TestWindow window = new TestWindow(
                new Driftscope(folder.resolve("home")),
                Optional.of(Destination.of(table.folder().toString())))) {
            UserPrompts prompts = new UserPrompts(window.context().window());
            CompletableFuture<Optional<String>> secret =
                    CompletableFuture.supplyAsync(() -> prompts.ask("catalog prod", "token"));
            awaitDialog(window).enter("#secret", "typed");
            assertThat(secret.join()).contains("typed");

            CompletableFuture<Void> consent =
                    CompletableFuture.runAsync(() -> prompts.require("prod.orders", 3_000_000_000L, Progress.silent()));
            assertThat(awaitDialog(window).texts()).contains("Download 3.0 GB?");
            window.click("Narrow the filter");
            assertThatThrownBy(consent::join).hasMessageContaining("was not downloaded");
            assertThat(window.find("#term")).isNotNull();
        }
    }

    private static TestWindow awaitDialog(TestWindow window) throws TimeoutException {
        WaitForAsyncUtils.waitFor(
                1,
                TimeUnit.MINUTES,
                () -> window.get(
                        () -> !window.context().window().dialogs().open().isEmpty()));
        return window.settle();
    }
}
