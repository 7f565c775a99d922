package io.driftscope.ui.rows;

import io.driftscope.file.OutputFile;
import io.driftscope.file.OutputKind;
import io.driftscope.report.export.ExportFormat;
import io.driftscope.report.export.RowExport;
import io.driftscope.rows.StagedTable;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.LatestTask;
import java.util.function.Function;

/** Asks where to save rows, writes them in the background, and says how it went. */
public final class Exporter {
    /** Stages rows for as long as {@code write} runs, and returns its count. */
    public interface Rows {
        long stage(Progress progress, Function<StagedTable, Long> write);
    }

    private static final int MAX_CELLS_COPIED = 2_000_000;

    private final TableContext context;

    public Exporter(TableContext context) {
        this.context = context;
    }

    public void export(String stem, ExportFormat format, Rows rows) {
        String name = stem.replaceAll("[^\\p{L}\\p{N}_-]+", "_") + "." + format.extension();
        context.window()
                .desktop()
                .chooseTarget("Export as " + format.title(), name)
                .ifPresent(file -> {
                    // A task of its own, so that a second export does not cancel the first.
                    LatestTask<Long> latestTask = context.tasks().latestTask();
                    latestTask.failure().subscribe(failure -> failure.ifPresent(context.notices()::report));
                    latestTask.phase().subscribe(phase -> {
                        if (phase == LatestTask.Phase.CANCELLED) {
                            context.notices().say("The export was cancelled, and nothing was written");
                        }
                    });
                    latestTask.start(
                            "Exporting",
                            (progress, soFar) -> {
                                OutputFile target = context.window().outputs().file(file, OutputKind.EXPORT);
                                return rows.stage(
                                        progress,
                                        staged -> RowExport.toFile(
                                                staged, ExportFormat.find(file).orElse(format), target));
                            },
                            count -> context.notices().say("Wrote " + Plural.of(count, "row") + " to " + file));
                });
    }

    /** The number of rows, if the clipboard can take them. */
    public static int copyable(long rows, int columns) {
        if (rows * columns > MAX_CELLS_COPIED) {
            throw new UserException(
                    "The clipboard takes up to " + Plural.of(MAX_CELLS_COPIED, "cell") + ", and these are more.",
                    "Narrow the rows, or export them.");
        }
        return (int) rows;
    }
}
