package io.driftscope.compute;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.driftscope.app.Wiring;
import io.driftscope.task.Progress;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SessionLockTest {
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> release = new CompletableFuture<>();
    private TableSession session;

    @BeforeEach
    void holdTheLock(@TempDir Path folder) {
        TestTable table = TestTable.create(folder.resolve("t"), 2, "id long");
        table.append(row(1));
        Wiring wiring = new Driftscope(folder.resolve("home")).wiring();
        session = wiring.sessions().open(wiring.tables().open(table.folder().toString()));
        startAndLetWait(() -> session.withState(Progress.silent(), state -> release.join() && events.add("holder")));
    }

    @AfterEach
    void close() {
        release.complete(true);
        session.close();
    }

    @Test
    void aCancelledTaskStopsWaitingAndTheOthersKeepTheirOrder() throws InterruptedException {
        Progress progress = Progress.silent();
        ask("first", Progress.silent());
        Thread cancelled = ask("second", progress);
        Thread last = ask("third", Progress.silent());

        progress.cancel();
        cancelled.join();
        assertThat(events).containsExactly("second cancelled");

        release.complete(true);
        last.join();
        assertThat(events).containsExactly("second cancelled", "holder", "first", "third");
    }

    @Test
    void tasksOfHigherPriorityGoFirstWhateverTheOrderOfAsking() throws InterruptedException {
        Thread last = ask("history", at(Progress.Priority.LOW));
        ask("rows", Progress.silent());
        ask("answer", at(Progress.Priority.HIGH));
        ask("files", Progress.silent());
        ask("explanation", at(Progress.Priority.HIGH));

        release.complete(true);
        last.join();

        assertThat(events).containsExactly("holder", "answer", "explanation", "rows", "files", "history");
    }

    private static Progress at(Progress.Priority priority) {
        return new Progress(priority, (stage, fraction) -> {});
    }

    @Test
    void anInterruptedTaskStopsWaitingAndStaysInterrupted() throws InterruptedException {
        Thread waiting = ask("task", Progress.silent());

        waiting.interrupt();
        waiting.join();

        assertThat(events).containsExactly("task interrupted");
    }

    @Test
    void aTaskThatWasAlreadyCancelledDoesNotWait() {
        Progress progress = Progress.silent();
        progress.cancel();

        assertThatThrownBy(() -> session.withState(progress, state -> events.add("ran")))
                .isInstanceOf(CancellationException.class);
        assertThat(events).isEmpty();
    }

    @Test
    void theHolderCanTakeTheLockAgain() {
        release.complete(true);

        String nested =
                session.withState(Progress.silent(), outer -> session.withState(Progress.silent(), inner -> "ran"));

        assertThat(nested).isEqualTo("ran");
    }

    @Test
    void closingWaitsForTheHolderEvenIfInterruptedAndCancelsLaterTasks() throws InterruptedException {
        ask("early", at(Progress.Priority.LOW));
        startAndLetWait(session::close).interrupt();
        Thread late = ask("late", at(Progress.Priority.HIGH));

        release.complete(true);
        late.join();

        assertThat(events).containsExactly("holder", "early", "late cancelled");
    }

    private Thread ask(String name, Progress progress) {
        return startAndLetWait(() -> {
            try {
                session.withState(progress, state -> events.add(name));
            } catch (CancellationException stopped) {
                events.add(name + (Thread.currentThread().isInterrupted() ? " interrupted" : " cancelled"));
            }
        });
    }

    private static Thread startAndLetWait(Runnable task) {
        Thread thread = new Thread(task);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
        return thread;
    }
}
