package io.driftscope.ui.scd2;

import io.driftscope.ui.kit.Controls;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The Entities tab: a row of pages, and the one that is chosen. */
public final class EntitiesView extends VBox {
    public EntitiesView(EntitiesViewModel model) {
        getStyleClass().addAll("page", "tight");
        Map<EntitiesViewModel.Page, Node> built = new EnumMap<>(EntitiesViewModel.Page.class);
        StackPane body = Controls.growing(new StackPane());
        body.setMinHeight(0);
        model.page()
                .subscribe(page ->
                        body.getChildren().setAll(built.computeIfAbsent(page, wanted -> build(model, wanted))));
        Button setup = Controls.button("", () -> new SetupDialog(model).show(), "link");
        setup.setId("historySetup");
        setup.setMinWidth(60);
        model.inspected()
                .subscribe(table -> table.ifPresent(found -> setup.setText("Key: "
                        + (found.history().key().isEmpty()
                                ? "none"
                                : String.join(", ", found.history().key()))
                        + (found.isKeyGuessed() ? " (suggested)" : "") + " · Source: "
                        + found.source()
                                .map(source -> source.version().table().name())
                                .orElse("none"))));
        getChildren()
                .addAll(
                        Controls.row(
                                Controls.segments(
                                        List.of(EntitiesViewModel.Page.values()),
                                        page -> page.name().charAt(0)
                                                + page.name().substring(1).toLowerCase(Locale.ROOT),
                                        model.page(),
                                        model.page()::set),
                                Controls.spacer(),
                                setup),
                        body);
    }

    private static Node build(EntitiesViewModel model, EntitiesViewModel.Page page) {
        return switch (page) {
            case AUDIT -> new AuditPage(model).root();
            case ENTITY -> new EntityPage(model);
            case STATE -> new PeriodPages(model).state();
            case TRANSITIONS -> new TransitionsPage(model);
            case DELETIONS -> new PeriodPages(model).deletions();
            case HEALTH -> new PeriodPages(model).health();
            case MIGRATION -> new MigrationPage(model).root();
        };
    }
}
