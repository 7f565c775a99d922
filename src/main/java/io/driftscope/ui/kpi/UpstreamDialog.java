package io.driftscope.ui.kpi;

import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.analysis.Upstream;
import io.driftscope.explain.Explanation;
import io.driftscope.explain.blame.Authors;
import io.driftscope.report.Figures;
import io.driftscope.report.Moments;
import io.driftscope.services.Services;
import io.driftscope.table.Comparison;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.task.TaskPane;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Ranks the tables that the model reads, and opens one at the same time and segment. */
public record UpstreamDialog(Services services, TableContext context, Consumer<AnalysisSpec> open) {

    public void show(Explanation explanation, Authors authors) {
        LatestTask<Upstream> latestTask = context.tasks().latestTask();
        VBox list = new VBox(8);
        latestTask
                .value()
                .subscribe(found -> found.ifPresent(upstream -> list.getChildren()
                        .setAll(
                                upstream.inputs().isEmpty()
                                        ? List.of(Controls.paragraph("It reads no other table."))
                                        : upstream.inputs().stream()
                                                .map(this::line)
                                                .toList())));
        TaskPane body = new TaskPane(latestTask, list);
        body.setPrefWidth(640);
        body.setMinHeight(Region.USE_PREF_SIZE);
        context.window()
                .dialogs()
                .show(new Dialogs.Dialog("What changed upstream", body, List.of(), latestTask::clear));
        latestTask.start(
                "Reading the tables upstream",
                (progress, soFar) -> new Upstream.Tracer(services.analysis()).trace(explanation, authors, progress));
    }

    private String scope(Upstream.Changes changes) {
        Moments moments = context.analysis().current().orElseThrow().moments();
        Comparison window = changes.window();
        List<String> filters = changes.question().question().filters();
        return (window.a().id().equals(window.b().id())
                        ? "No commit in that time"
                        : "From " + moments.brief(window.a()) + " to " + moments.brief(window.b()))
                + (filters.isEmpty() ? ". " : ", where " + String.join(" and ", filters) + ". ");
    }

    private Node line(Upstream.Input input) {
        HBox head = Controls.row(Controls.label(input.name(), "strong"), Controls.spacer());
        input.changes()
                .ifPresent(changes -> head.getChildren()
                        .addAll(
                                Controls.rigid(Figures.count(changes.counts().get(0)) + " inserted, "
                                        + Figures.count(changes.counts().get(1)) + " deleted, "
                                        + Figures.count(changes.counts().get(2)) + " updated"),
                                Controls.button(
                                        "Open",
                                        () -> {
                                            context.window().dialogs().closeTop();
                                            open.accept(changes.question());
                                        },
                                        "small")));
        String where = input.changes().map(this::scope).orElse("");
        return Controls.styled(new VBox(head, Controls.paragraph(where + input.note(), "muted", "fine")), "callout");
    }
}
