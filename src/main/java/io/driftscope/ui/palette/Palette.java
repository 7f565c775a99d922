package io.driftscope.ui.palette;

import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.ui.kit.SearchList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;

/** The search box that goes to any table, snapshot or action. */
public final class Palette {
    private final PaletteViewModel model;
    private final Button button = Controls.styled(new Button("Go to table, snapshot or action"), "palette-button");

    public Palette(PaletteViewModel model) {
        this.model = model;
        button.setId("palette");
        button.setGraphic(Controls.label("Ctrl+K", "key-cap"));
        button.setContentDisplay(ContentDisplay.RIGHT);
        button.setMinWidth(90);
        button.setOnAction(event -> show());
    }

    public Button button() {
        return button;
    }

    private void show() {
        Flyout flyout = new Flyout();
        SearchList<PaletteViewModel.Choice> list =
                new SearchList<>("A table, a time, a tag, a snapshot id or an action", Palette::render, choice -> {
                    flyout.hide();
                    choice.run().run();
                });
        list.setPrefWidth(560);
        list.field().setId("palette-search");
        Runnable offer = () -> {
            list.whenEmpty(model.index().isLoading() ? "Listing tables…" : "Nothing matches");
            list.offer(model.choices(list.field().getText()), true);
        };
        list.field().textProperty().subscribe(offer);
        Subscription arrivals = model.index().revision().subscribe(offer);
        model.index().load();
        offer.run();
        flyout.onHidden(() -> {
                    arrivals.unsubscribe();
                    model.index().clear();
                })
                .with(list)
                .showBelow(button);
    }

    private static Node render(PaletteViewModel.Choice choice) {
        Label kind = Controls.label(choice.kind(), "muted", "fine");
        kind.setMinWidth(58);
        HBox row = Controls.row(
                kind,
                Controls.label(choice.title()),
                Controls.spacer(),
                Controls.rigid(choice.detail(), "muted", "fine"));
        row.setAccessibleText(choice.kind() + " " + choice.title());
        return row;
    }
}
