package io.driftscope.ui;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.store.Destination;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunsWalkTest {
    @TempDir
    Path folder;

    @Test
    void listsRunsWhichUnfoldToTheirSnapshots() throws Exception {
        TestTable table = TestTable.create(folder.resolve("orders"), 2, "id long, amount int");
        long expired = table.append(row(1, 1));
        long oldest = table.append(row(2, 9));
        long overwritten = table.after(Duration.ofDays(1)).overwrite(List.of(row(1, 10), row(2, 20)));
        long undone = table.after(Duration.ofDays(1)).replace(List.of(row(1, 500)));
        table.rollBackTo(overwritten).expireClearingParents(expired);

        try (TestWindow window = new TestWindow(
                new Driftscope(folder.resolve("home")),
                Optional.of(Destination.of(table.folder().toString())))) {
            assertThat(sides(window)).containsExactly("" + undone, "" + overwritten);
            assertThat(window.texts())
                    .containsSubsequence("rollback", "−470", "rebuild", "+470", "overwrite", "+20", "append")
                    .contains("4 runs", "Earlier snapshots have expired")
                    .doesNotContain("delete");

            window.click("overwrite");
            assertThat(sides(window)).containsExactly("" + oldest, "" + overwritten);

            window.click(".unfold").click("delete");
            assertThat(sides(window))
                    .containsExactly(
                            "" + oldest,
                            "" + table.metadata().snapshot(overwritten).parentId());

            window.click(".unfold").click("append");
            assertThat(sides(window)).containsExactly("" + oldest, "" + oldest);
            assertThat(window.texts())
                    .contains("The state before this run has expired, so there is nothing to compare it with.");
        }
    }

    private static List<String> sides(TestWindow window) {
        return List.of(
                window.subject().comparison().a().id(),
                window.subject().comparison().b().id());
    }
}
