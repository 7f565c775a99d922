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
import io.driftscope.ui.kit.Placeholder;
import io.driftscope.ui.state.CurrentAnalysis;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.task.TaskPane;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.geometry.Insets;
import javafx.scene.Node;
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
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The frame of the window: the top bar, the three panes and the status bar. */
public final class ShellView {
    private final ShellViewModel model;
    private final CatalogView catalog;
    private final Node snapshots;
    private final Parent root;
    private final ObservableValue<ZoneId> zone;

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

    public ShellView(
            ShellViewModel model, CatalogView catalog, Node snapshots, Node workbench, Node status, Button palette) {
        this.model = model;
        this.catalog = catalog;
        this.snapshots = snapshots;
        this.zone = model.zone();
        this.root = Fxml.load(this);
        Node welcome = Placeholder.of(
                Feather.DATABASE,
                "Open a table to begin",
                "Pick one from a catalog, open a folder, or drop a table's folder or metadata file here.",
                Controls.button("Open a folder…", catalog::chooseFolder, "accent"),
                Controls.button("Show the demo", model::openDemo));
        HBox table = new HBox(snapshots, Controls.growing(workbench));
        StackPane tableOnceOpen = new StackPane();
        // Styling a table's views takes as long as all the rest, and the window need not wait for it.
        model.opening().value().subscribe(arrival -> {
            if (arrival.isPresent() && tableOnceOpen.getChildren().isEmpty()) {
                tableOnceOpen.getChildren().add(table);
            }
        });
        VBox opened = new VBox(
                Controls.growing(new TaskPane(model.opening(), tableOnceOpen).whenIdle(welcome)), resumeFailure());
        panes.getItems().setAll(catalog.root(), opened);
        SplitPane.setResizableWithParent(catalog.root(), false);
        frame.setBottom(status);
        toasts.getChildren().add(new Toast(model.context().notices()));
        HBox bar = (HBox) frame.getTop();
        bar.getChildren().add(bar.getChildren().indexOf(crumbs) + 1, palette);
        ((StackPane) root)
                .getChildren()
                .add(1, new DialogLayer(model.context().window().dialogs()));
        bindTopBar();
        acceptDrops();
        nameActions(palette);
    }

    public Parent root() {
        return root;
    }

    private Node resumeFailure() {
        VBox box = Controls.callout(
                "warning",
                "Your last comparison could not be opened",
                "It is still saved, so you can try again later. If you open the latest change, that replaces it.");
        box.getChildren().add(Controls.button("Open the table's latest change", model::openLatest, "link"));
        VBox.setMargin(box, new Insets(16));
        box.visibleProperty().bind(model.resumeFailed());
        box.managedProperty().bind(box.visibleProperty());
        return box;
    }

    private void bindTopBar() {
        CurrentAnalysis analysis = model.context().analysis();
        Controls.asIcon(sidebar, Feather.SIDEBAR, "Show or hide the catalogs (Ctrl+B)")
                .setOnAction(event -> toggleSidebar());
        Controls.asIcon(back, Feather.ARROW_LEFT, "Back (Alt+Left)").setOnAction(event -> analysis.back());
        Controls.asIcon(forward, Feather.ARROW_RIGHT, "Forward (Alt+Right)").setOnAction(event -> analysis.forward());
        Controls.asIcon(refresh, Feather.REFRESH_CW, "Load new commits (F5)").setOnAction(event -> model.refresh());
        Controls.asIcon(help, Feather.HELP_CIRCLE, "Keys and help (F1)")
                .setOnAction(event -> new Flyout().with(new HelpPanel(model)).showBelow(help));
        back.disableProperty().bind(analysis.isAtStart());
        forward.disableProperty().bind(analysis.isAtEnd());
        theme.setOnAction(event -> model.toggleTheme());
        model.context()
                .window()
                .uiState()
                .state()
                .map(UiState::dark)
                .subscribe(dark ->
                        Controls.asIcon(theme, dark ? Feather.SUN : Feather.MOON, dark ? "Light theme" : "Dark theme"));
        zoneButton.textProperty().bind(zone.map(ZoneId::getId));
        zoneButton.setOnAction(event -> ZonePicker.show(zoneButton, model::useZone));
        analysis.subject().map(subject -> subject.map(Subject::table)).subscribe(table -> {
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
                focusSnapshots();
            }
        });
    }

    private void focusSnapshots() {
        Optional.ofNullable(snapshots.lookup(".list-view")).ifPresent(Node::requestFocus);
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
                    .ifPresent(file -> model.open(Destination.of(file.getPath())));
            drop.setDropCompleted(true);
        });
    }

    private void nameActions(Button palette) {
        Actions actions = model.context().actions();
        BooleanSupplier hasTable = () -> model.context().analysis().current().isPresent();
        actions.add(Action.GO_TO, palette::fire);
        actions.add(Action.SEARCH_CATALOGS, catalog::focusSearch);
        actions.add(Action.FOCUS_SNAPSHOTS, hasTable, this::focusSnapshots);
        actions.add(Action.TOGGLE_CATALOGS, this::toggleSidebar);
        actions.add(Action.BACK, () -> !back.isDisabled(), back::fire);
        actions.add(Action.FORWARD, () -> !forward.isDisabled(), forward::fire);
        actions.add(Action.REFRESH, model::refresh);
        actions.add(Action.CHANGE_ZONE, zoneButton::fire);
        actions.add(Action.TOGGLE_THEME, model::toggleTheme);
        actions.add(Action.SAVE_TERMS, hasTable, model::saveTerms);
        actions.add(Action.OPEN_DEMO, model::openDemo);
        actions.add(Action.HELP, help::fire);
    }

    public void installKeys(Scene scene) {
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (model.context().window().dialogs().open().isEmpty()) {
                model.context().actions().possible().stream()
                        .filter(action -> !action.keys().isEmpty()
                                && KeyCombination.valueOf(action.keys()).match(key))
                        .findFirst()
                        .ifPresent(action -> {
                            key.consume();
                            model.context().actions().run(action);
                        });
            }
        });
        scene.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                model.context().cancelWork();
            }
        });
    }
}
