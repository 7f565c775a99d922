package io.driftscope.ui.scd2;

import io.driftscope.evidence.Figures;
import io.driftscope.evidence.scd2.HistoryGrids;
import io.driftscope.scd2.Entities;
import io.driftscope.scd2.Health;
import io.driftscope.scd2.HealthCheck;
import io.driftscope.scd2.Movements;
import io.driftscope.task.Plural;
import io.driftscope.ui.grid.Band;
import io.driftscope.ui.grid.Pages;
import io.driftscope.ui.grid.VirtualGrid;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.GridTable;
import io.driftscope.ui.kit.Lane;
import io.driftscope.ui.kit.LanePane;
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

    static <T> LanePane pane(Lane<T> lane, Function<T, List<Node>> describe) {
        VBox content = new VBox(8);
        lane.value()
                .subscribe(
                        value -> value.ifPresent(found -> content.getChildren().setAll(describe.apply(found))));
        ScrollPane scroll = new ScrollPane(content);
        scroll.setFitToWidth(true);
        return new LanePane(lane, scroll);
    }

    String span() {
        return model.period()
                .map(period -> "From " + model.moments().brief(period.from()) + " to "
                        + model.moments().brief(period.to()))
                .orElse("");
    }

    Node state() {
        record Shown(Entities.Page first, Instant at, Pages.Fetch<List<@Nullable String>> more) {}
        Lane<Shown> lane = model.lane(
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
        lane.value()
                .subscribe(value -> value.ifPresent(shown -> {
                    count.setText(Plural.of(shown.first().total(), "row") + " valid at "
                            + HistoryGrids.exact(shown.at(), model.moments()));
                    grid.show(
                            new Pages<>(
                                    shown.first().total(),
                                    shown.first().rows(),
                                    shown.more(),
                                    model.context().tasks(),
                                    model.context().notices()),
                            List.of(Band.plain(
                                    shown.first().columns(), shown.first().rows())));
                }));
        return new LanePane(lane, new VBox(8, count, grid));
    }

    Node deletions() {
        return pane(
                model.lane(
                        EntitiesViewModel.Page.DELETIONS,
                        "Looking for deletions",
                        model::period,
                        List.of(),
                        (table, period, progress, soFar) -> new Movements(
                                        table.session(), table.history(), period.from(), period.to(), period.question())
                                .comings(LISTED, progress)),
                (Movements.Comings comings) -> List.of(
                        Controls.paragraph(
                                span() + ": " + HistoryGrids.sentence(comings)
                                        + (comings.events().size() < comings.eventCount()
                                                ? " The first " + Figures.count(LISTED) + " events are listed."
                                                : ""),
                                "strong"),
                        GridTable.onRow(
                                GridTable.of(
                                        "deletions",
                                        HistoryGrids.comings(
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
                model.lane(
                        EntitiesViewModel.Page.HEALTH,
                        "Judging the snapshot",
                        () -> Optional.of(model.context().clock()),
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
                                                HistoryGrids.drivers(health),
                                                10,
                                                model.context().copier())))
                        .toList());
    }
}
