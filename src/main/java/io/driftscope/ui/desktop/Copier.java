package io.driftscope.ui.desktop;

import io.driftscope.report.Grid;
import io.driftscope.report.GridFormat;
import io.driftscope.task.Progress;
import io.driftscope.ui.kit.Notices;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.task.Tasks;
import java.util.function.Function;

/** Puts text and grids on the clipboard, and says so. */
public final class Copier {
    private final Desktop desktop;
    private final Notices notices;
    private final LatestTask<String> rendering;

    public Copier(Desktop desktop, Notices notices, Tasks tasks) {
        this.desktop = desktop;
        this.notices = notices;
        this.rendering = tasks.latestTask();
        rendering.failure().subscribe(failure -> failure.ifPresent(notices::report));
    }

    public void copy(String what, String text) {
        desktop.copy(text);
        notices.say("Copied " + what);
    }

    /** The grid is built off the FX thread. */
    public void copy(Function<Progress, Grid> grid, GridFormat format) {
        rendering.start(
                "Copying",
                (progress, soFar) -> format.render(grid.apply(progress)),
                text -> copy(format == GridFormat.TSV ? "as TSV" : "as Markdown", text));
    }
}
