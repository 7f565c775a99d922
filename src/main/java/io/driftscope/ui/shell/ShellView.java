package io.driftscope.ui.shell;

import io.driftscope.store.Destination;
import io.driftscope.store.UiState;
import io.driftscope.table.OpenTable;
import io.driftscope.ui.catalog.CatalogView;
import io.driftscope.ui.kit.Action;
import io.driftscope.ui.kit.Actions;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.Subject;
import java.time.ZoneId;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The frame of the window: the top bar, the catalogs and the table that is in front. */
public final class ShellView {
    private final Context context;
    private final ObservableValue<TablePane> front;
    private final CatalogView catalog;
    private final Parent root;

    @FXML
    private BorderPane frame;

    @FXML
    private SplitPane panes;

    @FXML
    private Button sidebar;

    @FXML
    private Button back;

    @FXML
    private Button forward;

    @FXML
    private HBox crumbs;

    @FXML
    private Button refresh;

    @FXML
    private Button zoneButton;

    @FXML
    private Button theme;

    @FXML
    private Button help;

    @FXML
    private StackPane toasts;

    public ShellView(Context context, ObservableValue<TablePane> front, CatalogView catalog, Button palette) {
        this.context = context;
        this.front = front;
        this.catalog = catalog;
        this.root = Fxml.load(this);
        StackPane table = new StackPane();
        panes.getItems().setAll(catalog.root(), table);
        SplitPane.setResizableWithParent(catalog.root(), false);
        front.subscribe(pane -> {
            table.getChildren().setAll(pane);
            frame.setBottom(pane.status());
        });
        toasts.getChildren().add(new Toast(context.notices()));
        HBox bar = (HBox) frame.getTop();
        bar.getChildren().add(bar.getChildren().indexOf(crumbs) + 1, palette);
        ((StackPane) root).getChildren().add(1, new DialogLayer(context.dialogs()));
        bindTopBar();
        acceptDrops();
        nameActions(palette);
    }

    public Parent root() {
        return root;
    }

    private ShellViewModel model() {
        return front.getValue().model();
    }

    private void bindTopBar() {
        ObservableValue<CurrentAnalysis> analysis =
                front.map(pane -> pane.context().analysis());
        Controls.asIcon(sidebar, Feather.SIDEBAR, "Show or hide the catalogs (Ctrl+B)")
                .setOnAction(event -> toggleSidebar());
        Controls.asIcon(back, Feather.ARROW_LEFT, "Back (Alt+Left)")
                .setOnAction(event -> context.actions().run(Action.BACK));
        Controls.asIcon(forward, Feather.ARROW_RIGHT, "Forward (Alt+Right)")
                .setOnAction(event -> context.actions().run(Action.FORWARD));
        Controls.asIcon(refresh, Feather.REFRESH_CW, "Load new commits (F5)").setOnAction(event -> model().refresh());
        Controls.asIcon(help, Feather.HELP_CIRCLE, "Keys and help (F1)")
                .setOnAction(event -> new Flyout().with(new HelpPanel(context)).showBelow(help));
        back.disableProperty().bind(analysis.flatMap(CurrentAnalysis::isAtStart));
        forward.disableProperty().bind(analysis.flatMap(CurrentAnalysis::isAtEnd));
        theme.setOnAction(event -> model().toggleTheme());
        context.uiState()
                .state()
                .map(UiState::dark)
                .subscribe(dark ->
                        Controls.asIcon(theme, dark ? Feather.SUN : Feather.MOON, dark ? "Light theme" : "Dark theme"));
        zoneButton
                .textProperty()
                .bind(front.flatMap(pane -> pane.model().zone()).map(ZoneId::getId));
        zoneButton.setOnAction(event -> ZonePicker.show(zoneButton, model()::useZone));
        analysis.flatMap(CurrentAnalysis::subject)
                .map(subject -> subject.map(Subject::table))
                .subscribe(table -> {
                    crumbs.getChildren().clear();
                    table.ifPresent(this::showTable);
                });
    }

    private void showTable(OpenTable table) {
        List<String> names = table.catalog().isPresent() ? table.origin().names() : List.of(table.name());
        names.subList(0, names.size() - 1)
                .forEach(name -> crumbs.getChildren().add(Controls.label(name + "  ›", "muted")));
        Label name = Controls.label(names.get(names.size() - 1), "strong");
        Controls.explain(name, table.metadataLocation());
        Label readOnly = Controls.rigid("read-only", "pill");
        Controls.explain(readOnly, "Driftscope never writes to a table or a catalog.");
        crumbs.getChildren()
                .addAll(
                        name,
                        Controls.rigid(
                                table.isKnownThroughEngine()
                                        ? "through an engine"
                                        : "format v" + table.metadata().formatVersion(),
                                "pill"),
                        readOnly);
        Platform.runLater(() -> {
            if (!catalog.root().isFocusWithin()) {
                front.getValue().focusSnapshots();
            }
        });
    }

    private void toggleSidebar() {
        if (!panes.getItems().remove(catalog.root())) {
            panes.getItems().add(0, catalog.root());
            panes.setDividerPositions(0);
        }
    }

    private void acceptDrops() {
        root.setOnDragOver(drag -> {
            if (drag.getDragboard().hasFiles()) {
                drag.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            }
        });
        root.setOnDragDropped(drop -> {
            drop.getDragboard().getFiles().stream()
                    .findFirst()
                    .ifPresent(file -> model().open(Destination.of(file.getPath())));
            drop.setDropCompleted(true);
        });
    }

    private void nameActions(Button palette) {
        Actions actions = context.actions();
        actions.add(Action.GO_TO, palette::fire);
        actions.add(Action.SEARCH_CATALOGS, catalog::focusSearch);
        actions.add(Action.TOGGLE_CATALOGS, this::toggleSidebar);
        actions.add(Action.CHANGE_ZONE, zoneButton::fire);
        actions.add(Action.TOGGLE_THEME, theme::fire);
        actions.add(Action.HELP, help::fire);
    }

    public void installKeys(Scene scene) {
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (context.dialogs().open().isEmpty()) {
                context.actions().possible().stream()
                        .filter(action -> !action.keys().isEmpty()
                                && KeyCombination.valueOf(action.keys()).match(key))
                        .findFirst()
                        .ifPresent(action -> {
                            key.consume();
                            context.actions().run(action);
                        });
            }
        });
        scene.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                model().context().cancelWork();
            }
        });
    }
}
