package io.driftscope.ui.rows;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.compute.remote.RemoteTable;
import io.driftscope.engine.Engine;
import io.driftscope.engine.EngineProfile;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.settings.TableSettings;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.RecordingDriver;
import io.driftscope.testing.TestTable;
import io.driftscope.ui.InlineWindow;
import io.driftscope.ui.state.TableContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineRowsTest {
    @TempDir
    private Path folder;

    @Test
    void theEngineIsAskedAgainWhenTheKeyChangesAndIsClosedWithTheTable() throws IOException {
        TestTable table = TestTable.create(folder.resolve("orders"), 2, "id long, code string, amount long");
        table.append(row(1, "a", 1));
        table.append(row(2, "b", 2));
        Path log = folder.resolve("log");
        EngineProfile profile = new EngineProfile("warehouse", Dialect.SPARK, RecordingDriver.install(folder, log));
        try (InlineWindow window = new InlineWindow(new Driftscope(folder.resolve("home"))).open(table.folder())) {
            TableContext context = window.context();
            Consumer<String> saveKey = column -> context.settings()
                    .change(settings ->
                            settings.table(window.subject().table()).with(TableSettings.KEY, List.of(column)));
            saveKey.accept("id");
            RowsViewModel model = new RowsViewModel(context);
            model.shown().set(true);
            RemoteTable remote = new RemoteTable(
                    new Engine(profile, window.services().secrets()), profile.target(profile::guessName));
            context.analysis().change(subject -> subject.in(subject.session().on(Optional.of(remote))));
            assertThat(model.found().problem().getValue()).contains("only listens");
            List<String> byId = Files.readAllLines(log);

            saveKey.accept("code");
            List<String> byCode = Files.readAllLines(log);
            assertThat(byCode).hasSize(byId.size() + 1).doesNotHaveDuplicates();

            context.settings()
                    .change(settings -> settings.table(window.subject().table()).with(TableSettings.GOVERNED, true));
            assertThat(Files.readAllLines(log)).isEqualTo(byCode);
        }
        assertThat(Files.readAllLines(log)).startsWith("connect").endsWith("close");
    }
}
