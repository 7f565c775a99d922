package io.driftscope.ui;

import io.driftscope.diff.MetricDiff;
import io.driftscope.testing.Driftscope;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Tasks;
import io.driftscope.ui.shell.ShellViewModel;
import io.driftscope.workspace.Destination;

/** The window's models without a toolkit: all work runs at once, on the test's thread. */
public final class InlineWindow implements AutoCloseable {
    private final FakeDesktop desktop = new FakeDesktop();
    private final Context context;
    private final ShellViewModel shell;

    public InlineWindow(Driftscope driftscope) {
        Backend backend = driftscope.wiring().backend();
        this.context = Contexts.of(backend, new Tasks(Runnable::run, Runnable::run, Runnable::run), desktop);
        this.shell = new ShellViewModel(backend, context);
    }

    public InlineWindow open(Object table) {
        shell.open(Destination.of(table.toString()));
        return this;
    }

    public Context context() {
        return context;
    }

    public ShellViewModel shell() {
        return shell;
    }

    public FakeDesktop desktop() {
        return desktop;
    }

    public Subject subject() {
        return context.inquiry().current().orElseThrow();
    }

    public MetricDiff answer() {
        return context.inquiry().answer().result().orElseThrow();
    }

    @Override
    public void close() {
        shell.close();
    }
}
