package io.driftscope.ui;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.question.Question;
import io.driftscope.store.Destination;
import io.driftscope.task.Progress;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import io.driftscope.ui.shell.TablePane;
import io.driftscope.ui.task.LatestTask;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class TwoTablesTest {
    @TempDir
    Path folder;

    @Test
    void eachTableHasItsOwnQuestionActionsAndWork() throws Exception {
        try (TestWindow window =
                new TestWindow(new Driftscope(folder.resolve("home")), Optional.of(table("orders", 7)))) {
            MainWindow main = window.main();
            TablePane orders = main.front();
            TablePane refunds = window.get(main::addTable);
            Destination second = table("refunds", 300);
            window.run(() -> refunds.model().open(second));
            window.run(() -> ask(orders, "sum(amount)")).run(() -> ask(refunds, "max(amount)"));
            assertThat(window.texts()).contains("refunds", "max(amount)").doesNotContain("sum(amount)");

            window.press(KeyCode.CONTROL, KeyCode.DIGIT6);
            window.find("#sql");
            window.press(KeyCode.ALT, KeyCode.LEFT);
            assertThat(metricsOf(refunds)).doesNotContain("max(amount)");
            assertThat(metricsOf(orders)).containsExactly("sum(amount)");

            window.run(() -> main.bringToFront(orders));
            assertThat(window.texts()).contains("sum(amount)");
            assertThatThrownBy(() -> window.find("#sql")).hasMessageContaining("Nothing shows");
            window.press(KeyCode.CONTROL, KeyCode.D)
                    .run(() -> main.bringToFront(refunds))
                    .press(KeyCode.CONTROL, KeyCode.D);
            assertThat(window.find("#evidenceTab").lookupAll(".pill"))
                    .as("the window has one investigation")
                    .extracting("text")
                    .containsExactly("2");

            TableSession closed = window.subject().session();
            CompletableFuture<Boolean> release = new CompletableFuture<>();
            for (TablePane table : List.of(orders, refunds)) {
                holdSession(table, release);
            }
            try {
                window.get(() -> {
                    ask(orders, "sum(amount * 2)");
                    ask(refunds, "min(amount)");
                    assertThat(refunds.context().runningWork())
                            .contains(answerOf(refunds))
                            .doesNotContain(answerOf(orders));
                    main.close(refunds);
                    assertThat(refunds.context().runningWork()).isEmpty();
                    return assertThat(answerOf(orders).is(LatestTask.Phase.RUNNING))
                            .isTrue();
                });
            } finally {
                release.complete(true);
            }
            window.settle();

            assertThat(answerOf(orders).result().orElseThrow().total().change(0).delta())
                    .isEqualTo("14");
            assertThat(window.texts()).contains("sum(amount * 2)").doesNotContain("min(amount)");
            assertThatThrownBy(() -> closed.withState(Progress.silent(), state -> true))
                    .isInstanceOf(CancellationException.class);
            window.press(KeyCode.ALT, KeyCode.LEFT);
            assertThat(metricsOf(orders)).containsExactly("sum(amount)");

            window.run(() -> main.close(orders));
            assertThat(window.texts()).contains("Open a table to begin");
        }
    }

    private Destination table(String name, long added) {
        TestTable table = TestTable.create(folder.resolve(name), 2, "id long, amount long");
        table.append(row(1, 1));
        table.append(row(2, added));
        return Destination.of(table.folder().toString());
    }

    private static void holdSession(TablePane table, CompletableFuture<Boolean> release) {
        TableSession session =
                table.context().analysis().current().orElseThrow().session();
        CompletableFuture<Boolean> held = new CompletableFuture<>();
        new Thread(() -> session.withState(Progress.silent(), state -> held.complete(true) && release.join())).start();
        held.join();
    }

    private static void ask(TablePane table, String metric) {
        table.context()
                .analysis()
                .change(subject -> subject.with(subject.question().with(Question.Part.METRIC, List.of(metric))));
    }

    private static List<String> metricsOf(TablePane table) {
        return table.context().analysis().current().orElseThrow().question().metrics();
    }

    private static LatestTask<MetricDiff> answerOf(TablePane table) {
        return table.context().analysis().answer();
    }
}
