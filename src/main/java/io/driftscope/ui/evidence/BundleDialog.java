package io.driftscope.ui.evidence;

import io.driftscope.bundle.BundleFile;
import io.driftscope.bundle.BundleManifest;
import io.driftscope.bundle.inspection.Inspection;
import io.driftscope.bundle.inspection.Inspector;
import io.driftscope.report.Grid;
import io.driftscope.report.page.Block;
import io.driftscope.report.page.Page;
import io.driftscope.services.Services;
import io.driftscope.task.Progress;
import io.driftscope.ui.grid.ColumnGroup;
import io.driftscope.ui.grid.Pages;
import io.driftscope.ui.grid.VirtualGrid;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.PageView;
import io.driftscope.ui.kit.Placeholder;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.task.TaskPane;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A bundle to browse. Nothing that it names is contacted until the user asks. */
public final class BundleDialog {

    /** An altered bundle shows its checks alone. */
    private record Opened(BundleFile file, Inspection inspection, List<Block> report, List<Rows> rows) {}

    private record Rows(BundleManifest.Part part, long size, Grid first) {}

    private final Services services;
    private final Context context;
    private final LatestTask<Opened> opening;
    private final LatestTask<Inspection> recomputing;

    public BundleDialog(Services services, Context context) {
        this.services = services;
        this.context = context;
        this.opening = context.tasks().latestTask(unwanted -> unwanted.file().close());
        this.recomputing = context.tasks().latestTask();
    }

    public void show(Path path) {
        TabPane tabs = new TabPane();
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        opening.value().subscribe((old, opened) -> {
            old.ifPresent(gone -> context.tasks().background(gone.file()::close));
            opened.ifPresent(bundle -> tabs.getTabs().setAll(tabs(bundle)));
        });
        TaskPane body = new TaskPane(opening, tabs);
        body.setPrefWidth(900);
        body.prefHeightProperty()
                .bind(body.sceneProperty()
                        .flatMap(Scene::heightProperty)
                        .map(height -> height.doubleValue() - 160)
                        .orElse(560.0));
        context.dialogs().show(new Dialogs.Dialog(String.valueOf(path.getFileName()), body, List.of(), () -> {
            recomputing.clear();
            opening.clear();
        }));
        opening.start("Checking the bundle", (progress, soFar) -> open(path, progress));
    }

    private Opened open(Path path, Progress progress) {
        BundleFile file = BundleFile.open(path, services.sandboxes(), progress);
        try {
            Inspection inspection = new Inspector(file).inspect(Optional.empty(), Optional.empty(), progress);
            if (inspection.isAltered()) {
                return new Opened(file, inspection, List.of(), List.of());
            }
            Page report = file.report();
            return new Opened(
                    file,
                    inspection,
                    Stream.concat(
                                    Stream.of(
                                            new Block.Heading(report.title(), true),
                                            Block.note(report.subtitle() + " " + inspection.headline())),
                                    report.blocks().stream())
                            .toList(),
                    file.manifest().comparisons().stream()
                            .filter(part -> part.rows() != null)
                            .map(part -> new Rows(
                                    part, file.rowCount(part, progress), file.rows(part, 0, Pages.SIZE, progress)))
                            .toList());
        } catch (RuntimeException failure) {
            file.close();
            throw failure;
        }
    }

    private List<Tab> tabs(Opened bundle) {
        List<Tab> tabs = new ArrayList<>();
        if (!bundle.report().isEmpty()) {
            tabs.add(new Tab("Report", scrolling(new PageView(bundle.report(), context.copier()))));
        }
        bundle.rows()
                .forEach(rows -> tabs.add(new Tab(
                        "Changed rows"
                                + (bundle.rows().size() > 1 ? ", " + rows.part().folder() : ""),
                        grid(bundle.file(), rows))));
        StackPane outcome = new StackPane();
        recomputing
                .phase()
                .subscribe(phase -> outcome.getChildren()
                        .setAll(
                                phase == LatestTask.Phase.RUNNING
                                        ? Placeholder.loading(recomputing)
                                        : recomputing
                                                .failure()
                                                .getValue()
                                                .<Node>map(failure -> Placeholder.failed(failure, recomputing::retry))
                                                .orElseGet(() -> checks(
                                                        recomputing.result().orElse(bundle.inspection())))));
        Button recompute = Controls.button(
                "Recompute everything from the table",
                () -> recomputing.start(
                        "Recomputing",
                        (progress, soFar) -> new Inspector(bundle.file())
                                .inspect(Optional.empty(), Optional.of(services.analysis()), progress)));
        recompute.setDisable(bundle.inspection().isAltered());
        tabs.add(new Tab("Checks", scrolling(new VBox(12, outcome, recompute))));
        return tabs;
    }

    private Node checks(Inspection inspection) {
        return new VBox(
                10,
                Controls.callout(inspection.isAltered() ? "bad" : "good", inspection.headline(), ""),
                new PageView(inspection.page().blocks(), context.copier()));
    }

    private static Node scrolling(Region content) {
        content.setPadding(new Insets(14, 16, 8, 0));
        ScrollPane scroll = new ScrollPane(content);
        scroll.setFitToWidth(true);
        return scroll;
    }

    private Node grid(BundleFile file, Rows rows) {
        Grid first = rows.first();
        VirtualGrid<List<Grid.Cell>> grid = new VirtualGrid<>();
        grid.show(
                new Pages<>(
                        rows.size(),
                        first.rows(),
                        (offset, size, progress) ->
                                file.rows(rows.part(), offset, size, progress).rows(),
                        context.tasks(),
                        context.notices()),
                List.of(ColumnGroup.plain(
                        first.columns(),
                        first.rows(),
                        (row, index) -> row.get(index).value())));
        return grid;
    }
}
