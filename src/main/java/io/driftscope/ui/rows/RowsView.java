package io.driftscope.ui.rows;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.ChangeKind;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.report.Figures;
import io.driftscope.report.RowGrids;
import io.driftscope.report.export.ExportFormat;
import io.driftscope.rows.RowChange;
import io.driftscope.rows.RowView;
import io.driftscope.ui.desktop.CopyMenu;
import io.driftscope.ui.grid.Pages;
import io.driftscope.ui.grid.VirtualGrid;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Fxml;
import io.driftscope.ui.kit.Placeholder;
import io.driftscope.ui.state.RowFocus;
import io.driftscope.ui.task.TaskPane;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** The Rows tab. */
public final class RowsView {
    private final RowsViewModel model;
    private final Parent root;
    private final VirtualGrid<RowChange> grid = new VirtualGrid<>();
    private final Node nothing = Placeholder.of(Feather.CHECK_CIRCLE, "No changed row", "");
    private final PauseTransition typing = new PauseTransition(Duration.millis(250));
    private List<RowColumn> scrolling = List.of();
    private int steppedColumn = -1;

    @FXML
    private VBox changes;

    @FXML
    private HBox counts;

    @FXML
    private Button changedColumns;

    @FXML
    private TextField search;

    @FXML
    private MenuButton export;

    @FXML
    private Button key;

    @FXML
    private Label keyWarning;

    @FXML
    private Button ignore;

    @FXML
    private Button focus;

    @FXML
    private MenuButton options;

    @FXML
    private CheckMenuItem hideUnchanged;

    @FXML
    private CheckMenuItem unified;

    @FXML
    private MenuItem tolerance;

    @FXML
    private Button previous;

    @FXML
    private Button next;

    @FXML
    private Button life;

    public RowsView(RowsViewModel model) {
        this.model = model;
        this.root = Fxml.load(this);
        grid.setId("changedRows");
        grid.onOpen(model::showHistoryOf);
        CopyMenu.install(grid, model::copy);
        changes.getChildren()
                .add(Controls.growing(
                        new TaskPane(model.found(), new TaskPane(model.listing(), new StackPane(grid, nothing)))));
        Node lifePage = new LifeView(model.life()).root();
        ((Pane) root).getChildren().add(lifePage);
        model.life().open().subscribe(open -> {
            lifePage.setVisible(open);
            changes.setVisible(!open);
        });
        bindTools();
        model.found().value().subscribe(this::showSummary);
        model.view().subscribe(this::showSummary);
        model.listing().value().subscribe(listing -> showRows());
        showSummary();
    }

    public Parent root() {
        return root;
    }

    private void bindTools() {
        RowPickers pickers = new RowPickers(model);
        key.setOnAction(event -> pickers.key(key));
        ignore.setOnAction(event -> pickers.ignored(ignore));
        tolerance.setOnAction(event -> pickers.tolerance(options));
        changedColumns.setOnAction(event -> new TransitionPicker(model).showBelow(changedColumns));
        Controls.showMessage(keyWarning, model.keyWarning());
        Controls.explain(keyWarning, "key-not-unique: the copies of a key are paired in the order of their columns.");
        ObjectProperty<Optional<RowFocus>> focused = model.context().analysis().rowFocus();
        focused.subscribe(this::showSummary);
        focus.setOnAction(event -> focused.set(Optional.empty()));
        search.textProperty().subscribe(typing::playFromStart);
        typing.setOnFinished(event -> model.view().set(model.view().get().withSearch(search.getText())));
        search.setOnAction(typing.getOnFinished());
        Stream.of(hideUnchanged, unified)
                .forEach(option -> option.selectedProperty().subscribe(this::showRows));
        Controls.asIcon(previous, Feather.CHEVRON_UP, "Previous changed cell (Shift+F7)")
                .setOnAction(event -> step(false));
        Controls.asIcon(next, Feather.CHEVRON_DOWN, "Next changed cell (F7)").setOnAction(event -> step(true));
        root.addEventHandler(KeyEvent.KEY_PRESSED, pressed -> {
            if (pressed.getCode() == KeyCode.F7) {
                step(!pressed.isShiftDown());
            }
        });
        life.setOnAction(event -> grid.selectedRow()
                .ifPresentOrElse(
                        model::showHistoryOf,
                        () -> model.found()
                                .result()
                                .ifPresent(found -> model.life().ask(found.summary()))));
        CheckMenuItem perCommit = new CheckMenuItem("A log for each commit, not the net changes");
        Stream.of(ExportFormat.values())
                .forEach(format -> export.getItems()
                        .add(Controls.menuItem(
                                format.title() + "…", () -> model.export(format, perCommit.isSelected()))));
        export.getItems().addAll(new SeparatorMenuItem(), perCommit, new SeparatorMenuItem());
        export.getItems().addAll(CopyMenu.items(model::copy));
    }

    private void showSummary() {
        Optional<RowsViewModel.Found> found = model.found().result();
        RowView view = model.view().get();
        if (!view.search().equals(search.getText())) {
            search.setText(view.search());
        }
        counts.getChildren().clear();
        changedColumns.setVisible(false);
        Controls.show(focus, model.focusLabel().isPresent());
        focus.setText(model.focusLabel().orElse(""));
        boolean fromEngine = found.isPresent() && !model.isComplete();
        Stream.of(search, export, life, previous, next).forEach(tool -> Controls.show(tool, !fromEngine));
        tolerance.setDisable(fromEngine);
        export.setDisable(found.isEmpty());
        life.setDisable(found.filter(known -> !known.summary().key().isEmpty()).isEmpty());
        key.setText("Key"
                + found.map(known -> ": "
                                + (known.summary().key().isEmpty()
                                        ? "none"
                                        : String.join(", ", known.summary().keyNames()))
                                + (known.suggested() ? " (suggested)" : ""))
                        .orElse(""));
        ignore.setText(found.map(known -> known.summary().ignored())
                .filter(names -> !names.isEmpty())
                .map(names -> "Ignoring " + String.join(", ", names))
                .orElse("Ignore columns"));
        options.setText(
                model.tolerance().get().isNone()
                        ? "View"
                        : "Within " + model.tolerance().get());
        found.map(RowsViewModel.Found::summary).ifPresent(summary -> {
            for (ChangeKind kind : ChangeKind.values()) {
                Button count = Controls.button(
                        ChangeColumnGroups.glyph(kind) + " " + Figures.count(summary.count(kind)) + " " + kind.id(),
                        () -> model.toggle(kind),
                        "choice");
                count.setId(kind.id());
                count.setMinWidth(Region.USE_PREF_SIZE);
                count.setDisable(summary.count(kind) == 0);
                count.setMouseTransparent(fromEngine);
                count.setFocusTraversable(!fromEngine);
                Controls.mark(count, "selected", view.kinds().contains(kind));
                counts.getChildren().add(count);
            }
            if (fromEngine && summary.total() > Pages.SIZE) {
                counts.getChildren().add(Controls.label("The engine sends the first " + Pages.SIZE + " rows", "muted"));
            }
            changedColumns.setVisible(!summary.changedColumns().isEmpty());
            Controls.mark(changedColumns, "selected", view.changed().isPresent());
            changedColumns.setText(
                    view.changed().isPresent()
                            ? summary.columns().get(view.changed().getAsInt()).name()
                                    + view.transition()
                                            .map(only -> ": " + RowGrids.transition(only))
                                            .orElse(" changed")
                            : summary.changedColumns().stream()
                                    .limit(5)
                                    .map(column -> column.name() + " " + Figures.count(summary.updates(column)))
                                    .collect(joining(" · ")));
        });
    }

    private void showRows() {
        model.listing().result().ifPresent(listing -> {
            ChangeColumnGroups bands = new ChangeColumnGroups(model, listing, hideUnchanged.isSelected());
            scrolling = bands.values();
            grid.show(
                    listing.pages(),
                    unified.isSelected()
                            ? bands.unified()
                            : bands.sideBySide(model.subject().moments()));
            grid.setVisible(listing.pages().size() > 0);
            nothing.setVisible(listing.pages().size() == 0);
        });
    }

    /** To the row's next changed cell, and after its last to the next updated row. */
    private void step(boolean forward) {
        grid.requestFocus();
        if (!stepWithinRow(forward)) {
            model.findUpdate(grid.selected(), forward, row -> {
                grid.select(row);
                steppedColumn = forward ? -1 : Integer.MAX_VALUE;
                stepWithinRow(forward);
            });
        }
    }

    private boolean stepWithinRow(boolean forward) {
        Set<Integer> changed = grid.selectedRow().map(RowChange::changed).orElse(Set.of());
        IntStream ahead = IntStream.range(0, scrolling.size())
                .filter(index -> changed.contains(scrolling.get(index).position())
                        && (forward ? index > steppedColumn : index < steppedColumn));
        OptionalInt column = forward ? ahead.min() : ahead.max();
        column.ifPresent(index -> {
            steppedColumn = index;
            grid.reveal(index);
        });
        return column.isPresent();
    }
}
