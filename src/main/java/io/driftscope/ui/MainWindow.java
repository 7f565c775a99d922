package io.driftscope.ui;

import io.driftscope.services.Services;
import io.driftscope.store.Destination;
import io.driftscope.store.UiState;
import io.driftscope.ui.evidence.BundleDialog;
import io.driftscope.ui.evidence.EvidenceViewModel;
import io.driftscope.ui.kit.SafeText;
import io.driftscope.ui.kit.Theme;
import io.driftscope.ui.shell.ShellView;
import io.driftscope.ui.shell.TablePane;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.state.TableContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;

/** The window and its open tables, of which one is in front. Create it on the FX thread. */
public final class MainWindow {
    private static final double WIDTH = 1440;
    private static final double HEIGHT = 900;
    private static final Duration BETWEEN_LOOKS = Duration.seconds(30);

    private final Services services;
    private final Context context;
    private final EvidenceViewModel evidence;
    private final List<TablePane> tables = new ArrayList<>();
    private final ObjectProperty<TablePane> front = new SimpleObjectProperty<>();

    public MainWindow(Services services, Context context) {
        this.services = services;
        this.context = context;
        Theme.loadFonts();
        SafeText.install();
        Theme.useBase(context.uiState().now().dark());
        this.evidence = new EvidenceViewModel(services, context);
        addTable();
    }

    /** Puts an empty pane in front, whose model can then open a table. */
    TablePane addTable() {
        TablePane table = TableAssembly.build(services, new TableContext(context), evidence);
        tables.add(table);
        bringToFront(table);
        return table;
    }

    TablePane front() {
        return front.get();
    }

    void bringToFront(TablePane table) {
        context.actions().fallBackOn(table.context().actions());
        front.set(table);
    }

    /** Closing the last table leaves an empty pane. */
    void close(TablePane table) {
        tables.remove(table);
        if (tables.isEmpty()) {
            addTable();
        } else if (table.equals(front())) {
            bringToFront(tables.get(tables.size() - 1));
        }
        table.context().close();
    }

    public void show(Stage stage, Optional<Destination> destination) {
        ShellView view = ShellAssembly.build(services, context, front);
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        double width = Math.min(WIDTH, screen.getWidth());
        double height = Math.min(HEIGHT, screen.getHeight());
        Scene scene = new Scene(view.root(), width, height);
        context.uiState().state().map(UiState::dark).subscribe(dark -> Theme.apply(scene, dark));
        view.installKeys(scene);
        stage.setScene(scene);
        stage.titleProperty().bind(front.flatMap(table -> table.model().title()));
        stage.setMinWidth(Math.min(1000, screen.getWidth()));
        stage.setMinHeight(Math.min(600, screen.getHeight()));
        stage.addEventHandler(
                WindowEvent.WINDOW_HIDDEN,
                event -> tables.forEach(table -> table.model().close()));
        destination
                .flatMap(Destination::bundle)
                .ifPresentOrElse(
                        new BundleDialog(services, context)::show,
                        () -> front().model().start(destination));
        watchForNewCommits(stage);
        stage.show();
        // Under some Linux window managers, JavaFX loses a size that was set before the window was shown.
        stage.setWidth(width);
        stage.setHeight(height);
    }

    /** Looks while the window is open, and whenever the user comes back to it. */
    private void watchForNewCommits(Stage stage) {
        Runnable look = () -> tables.forEach(TablePane::lookForNewCommits);
        Timeline ticks = new Timeline(new KeyFrame(BETWEEN_LOOKS, event -> look.run()));
        ticks.setCycleCount(Animation.INDEFINITE);
        ticks.play();
        stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> ticks.stop());
        stage.focusedProperty().subscribe(focused -> {
            if (focused) {
                look.run();
            }
        });
    }
}
