package io.driftscope.ui.sql;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.settings.TableSettings;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import io.driftscope.ui.InlineWindow;
import io.driftscope.verify.Verdict;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlViewModelTest {
    @TempDir
    private Path folder;

    @Test
    void aQueryNeedsVerificationIfAnyTableThatItReadsIsGoverned() {
        TestTable orders = TestTable.create(folder.resolve("orders"), 2, "id long");
        TestTable ledger = TestTable.create(folder.resolve("ledger"), 2, "id long");
        orders.append(row(1));
        ledger.append(row(1));
        try (InlineWindow window = new InlineWindow(new Driftscope(folder.resolve("home"))).open(orders.folder())) {
            SqlViewModel model = new SqlViewModel(window.services(), window.context(), Optional::empty);
            Supplier<Verdict> verdict =
                    () -> model.assessment().getValue().orElseThrow().verdict();
            Consumer<TestTable> govern = table -> window.context()
                    .settings()
                    .change(settings -> settings.table(window.services()
                                    .tables()
                                    .open(table.folder().toString()))
                            .with(TableSettings.GOVERNED, true));
            govern.accept(ledger);

            model.open("SELECT * FROM b JOIN \"" + ledger.folder() + "@main\" USING (id)");
            assertThat(verdict.get()).isEqualTo(Verdict.NEEDS_VERIFICATION);
            model.open("SELECT * FROM b");
            assertThat(verdict.get()).isEqualTo(Verdict.LOCAL);
            govern.accept(orders);
            assertThat(verdict.get()).isEqualTo(Verdict.NEEDS_VERIFICATION);
        }
    }
}
