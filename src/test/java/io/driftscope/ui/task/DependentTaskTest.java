package io.driftscope.ui.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.task.UserException;
import io.driftscope.ui.task.LatestTask.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.junit.jupiter.api.Test;

class DependentTaskTest {
    private final QueuedTasks queue = new QueuedTasks();
    private final StringProperty input = new SimpleStringProperty("a");
    private final List<String> runs = new ArrayList<>();
    private final DependentTask<String, String> dependent = new DependentTask<>(
            queue.tasks,
            "Working",
            () -> Optional.of(input.get().strip()).filter(text -> !text.isEmpty()),
            (given, progress, soFar) -> {
                runs.add(given);
                return given + "!";
            });

    @Test
    void theWorkGetsTheInputThatItWasStartedFor() {
        LatestTask<String> task = dependent.watch(input);
        List<String> shown = new ArrayList<>();
        task.value().subscribe(value -> value.ifPresent(shown::add));
        input.set("b");
        queue.finish();

        assertThat(runs).containsExactly("a", "b");
        assertThat(shown).containsExactly("b!");
    }

    @Test
    void anEqualInputKeepsTheResultAndNoInputDropsIt() {
        LatestTask<String> task = dependent.watch(input);
        queue.finish();
        input.set(" a ");
        queue.finish();
        assertThat(runs).containsExactly("a");
        assertThat(task.result()).contains("a!");

        input.set("");
        assertThat(task.result()).isEmpty();
        assertThat(task.is(Phase.IDLE)).isTrue();
    }

    @Test
    void hiddenWorkWaitsAndIsDroppedButItsResultIsKept() {
        BooleanProperty wanted = new SimpleBooleanProperty();
        LatestTask<String> task = dependent.onlyWhile(wanted).watch(input);
        assertThat(task.is(Phase.IDLE)).isTrue();

        wanted.set(true);
        wanted.set(false);
        queue.finish();
        assertThat(task.result()).isEmpty();

        wanted.set(true);
        queue.finish();
        wanted.set(false);
        assertThat(task.result()).contains("a!");

        input.set("b");
        assertThat(task.result()).isEmpty();
        assertThat(task.is(Phase.IDLE)).isTrue();
    }

    @Test
    void onlyWorkThatNeedsSuccessIsHeldBackByAFailure() {
        LatestTask<String> first = queue.tasks.latestTask();
        LatestTask<String> needsSuccess = dependent.afterSuccessOf(first).watch(input);
        LatestTask<String> onlyWaits = new DependentTask<String, String>(
                        queue.tasks, "Waiting", () -> Optional.of("x"), (given, progress, soFar) -> given)
                .after(first)
                .watch();
        first.start("First", (progress, soFar) -> {
            throw new UserException("No.", "");
        });
        assertThat(onlyWaits.is(Phase.IDLE)).isTrue();
        queue.finish();
        assertThat(onlyWaits.result()).contains("x");
        assertThat(runs).isEmpty();

        first.start("First", (progress, soFar) -> "yes");
        queue.finish();
        assertThat(needsSuccess.result()).contains("a!");
    }

    @Test
    void cancelledWorkStaysCancelledUntilTheInputChanges() {
        LatestTask<String> task = dependent.watch(input);
        task.cancel();
        input.set("a ");
        queue.finish();
        assertThat(task.is(Phase.CANCELLED)).isTrue();

        input.set("b");
        queue.finish();
        assertThat(task.result()).contains("b!");
    }
}
