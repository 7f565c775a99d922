package io.driftscope.ui.scd2;

import io.driftscope.report.Figures;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.scd2.Entities;
import io.driftscope.scd2.EntityMovements;
import io.driftscope.scd2.Health;
import io.driftscope.scd2.HealthCheck;
import io.driftscope.task.Plural;
import io.driftscope.ui.grid.ColumnGroup;
import io.driftscope.ui.grid.Pages;
import io.driftscope.ui.grid.VirtualGrid;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.task.TaskPane;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The pages that need no choice beyond A and B: the state at B, the deletions between them, and the table's health. */
record PeriodPages(EntitiesViewModel model) {
    private static final int LISTED = 1000;

    static <T> TaskPane pane(LatestTask<T> latestTask, Function<T, List<Node>> describe) {
        VBox content = new VBox(8);
        latestTask
                .value()
                .subscribe(
                        value -> value.ifPresent(found -> content.getChildren().setAll(describe.apply(found))));
        ScrollPane scroll = new ScrollPane(content);
        scroll.setFitToWidth(true);
        return new TaskPane(latestTask, scroll);
    }

    String span() {
        return model.period()
                .map(period -> "From " + model.moments().brief(period.from()) + " to "
                        + model.moments().brief(period.to()))
                .orElse("");
    }

    Node state() {
        record Shown(Entities.Page first, Instant at, Pages.Fetch<List<@Nullable String>> more) {}
        LatestTask<Shown> latestTask = model.latestTask(
                EntitiesViewModel.Page.STATE,
                "Reading the state",
                model::period,
                List.of(),
                (table, period, progress, soFar) -> {
                    Entities entities = new Entities(table.session(), table.history());
                    return new Shown(
                            entities.page(period.to(), period.question(), 0, Pages.SIZE, progress),
                            period.to(),
                            (offset, size, paging) -> entities.page(
                                            period.to(), period.question(), offset, size, paging)
                                    .rows());
                });
        Label count = Controls.label("", "strong");
        VirtualGrid<List<@Nullable String>> grid = Controls.growing(new VirtualGrid<>());
        latestTask
                .value()
                .subscribe(value -> value.ifPresent(shown -> {
                    count.setText(Plural.of(shown.first().total(), "row") + " valid at "
                            + Scd2Grids.exact(shown.at(), model.moments()));
                    grid.show(
                            new Pages<>(
                                    shown.first().total(),
                                    shown.first().rows(),
                                    shown.more(),
                                    model.context().tasks(),
                                    model.context().notices()),
                            List.of(ColumnGroup.plain(
                                    shown.first().columns(), shown.first().rows())));
                }));
        return new TaskPane(latestTask, new VBox(8, count, grid));
    }

    Node deletions() {
        return pane(
                model.latestTask(
                        EntitiesViewModel.Page.DELETIONS,
                        "Looking for deletions",
                        model::period,
                        List.of(),
                        (table, period, progress, soFar) -> new EntityMovements(
                                        table.session(), table.history(), period.from(), period.to(), period.question())
                                .comings(LISTED, progress)),
                (EntityMovements.Comings comings) -> List.of(
                        Controls.paragraph(
                                span() + ": " + Scd2Grids.sentence(comings)
                                        + (comings.events().size() < comings.eventCount()
                                                ? " The first " + Figures.count(LISTED) + " events are listed."
                                                : ""),
                                "strong"),
                        GridTable.onRow(
                                GridTable.of(
                                        "deletions",
                                        Scd2Grids.comings(
                                                comings,
                                                model.inspected()
                                                        .getValue()
                                                        .orElseThrow()
                                                        .history()
                                                        .key(),
                                                model.moments()),
                                        12,
                                        model.context().copier()),
                                row -> model.seek(comings.events().get(row).key()))));
    }

    Node health() {
        return pane(
                model.latestTask(
                        EntitiesViewModel.Page.HEALTH,
                        "Checking the table's health",
                        () -> Optional.of(model.context().window().clock()),
                        List.of(),
                        (table, clock, progress, soFar) -> HealthCheck.of(
                                table.session(), table.history(), table.source(), clock.instant(), progress)),
                (Health health) -> Stream.concat(
                                health.signs().stream()
                                        .map(sign -> Controls.callout(
                                                switch (sign.state()) {
                                                    case GOOD -> "good";
                                                    case WARNING -> "warning";
                                                    case UNKNOWN -> "plain";
                                                },
                                                sign.title() + ": "
                                                        + sign.state().name().toLowerCase(Locale.ROOT),
                                                sign.text())),
                                Stream.<Node>of(
                                        Controls.paragraph(
                                                "What changed in the " + Plural.of(health.steps(), "version")
                                                        + " that followed another",
                                                "strong"),
                                        GridTable.of(
                                                "drivers",
                                                Scd2Grids.drivers(health),
                                                10,
                                                model.context().copier())))
                        .toList());
    }
}
