package io.driftscope.task;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;

/** One piece of long work: tells a listener how far it is, and lets another thread cancel it. */
public final class Progress {
    /** The fraction of a stage whose length is not known. */
    public static final double UNKNOWN = -1;

    /** Called on the working thread. */
    public interface Listener {
        void reached(String stage, double fraction);
    }

    /** Ends an {@link #onCancel} registration. */
    public interface Registration {
        void end();
    }

    /** Decides who goes first when several pieces of work wait for one table's database. */
    public enum Priority {
        LOW,
        NORMAL,
        HIGH
    }

    private final Priority priority;
    private final Listener listener;
    private final List<Runnable> interrupts = new CopyOnWriteArrayList<>();
    private volatile boolean cancelled;

    public Progress(Listener listener) {
        this(Priority.NORMAL, listener);
    }

    public Progress(Priority priority, Listener listener) {
        this.priority = priority;
        this.listener = listener;
    }

    public static Progress silent() {
        return new Progress((stage, fraction) -> {});
    }

    public Priority priority() {
        return priority;
    }

    /** Reports a stage, and stops the work here if it was cancelled. */
    public void report(String stage, double fraction) {
        stopIfCancelled();
        listener.reached(stage, fraction);
    }

    public void stopIfCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    public void cancel() {
        cancelled = true;
        interrupts.forEach(Runnable::run);
    }

    /** Registers a way to interrupt a blocking call, such as a running query. */
    public Registration onCancel(Runnable interrupt) {
        interrupts.add(interrupt);
        return () -> interrupts.remove(interrupt);
    }
}
