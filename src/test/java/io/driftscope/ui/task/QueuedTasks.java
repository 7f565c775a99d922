package io.driftscope.ui.task;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Holds back the work and its results, so that a test decides in which order they happen. */
final class QueuedTasks {
    private final Deque<Runnable> background = new ArrayDeque<>();
    private final Deque<Runnable> foreground = new ArrayDeque<>();
    final Tasks tasks = new Tasks(background::add, Runnable::run, foreground::add);

    /** Runs the work, and leaves its results waiting for the FX thread. */
    void work() {
        while (!background.isEmpty()) {
            background.remove().run();
        }
    }

    void finish() {
        while (!background.isEmpty() || !foreground.isEmpty()) {
            work();
            Optional.ofNullable(foreground.poll()).ifPresent(Runnable::run);
        }
    }
}
