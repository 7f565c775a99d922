package io.driftscope.ui;

import io.driftscope.services.Services;
import io.driftscope.ui.catalog.CatalogView;
import io.driftscope.ui.catalog.CatalogViewModel;
import io.driftscope.ui.catalog.TableIndex;
import io.driftscope.ui.connection.CacheDialog;
import io.driftscope.ui.connection.ConnectionView;
import io.driftscope.ui.connection.ConnectionViewModel;
import io.driftscope.ui.connection.ImportDialog;
import io.driftscope.ui.connection.UserPrompts;
import io.driftscope.ui.kit.Action;
import io.driftscope.ui.palette.Palette;
import io.driftscope.ui.palette.PaletteViewModel;
import io.driftscope.ui.shell.ExpiryBanner;
import io.driftscope.ui.shell.ShellView;
import io.driftscope.ui.shell.ShellViewModel;
import io.driftscope.ui.shell.TableWatch;
import io.driftscope.ui.shell.WorkbenchView;
import io.driftscope.ui.state.TableContext;
import io.driftscope.ui.status.StatusView;
import io.driftscope.ui.status.StatusViewModel;
import java.nio.file.Path;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.Node;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;

/** Builds the frame of the window: catalogs, top bar and status bar, around a table's views. */
final class ShellAssembly {
    private static final Duration BETWEEN_LOOKS = Duration.seconds(30);

    private final ShellViewModel model;
    private final ShellView view;
    private final TableWatch watch;

    ShellAssembly(Services services, TableContext context, Node snapshots, WorkbenchView workbench) {
        this.model = new ShellViewModel(services, context);
        workbench.addUnderQuestion(new ExpiryBanner(model));
        this.watch = new TableWatch(services.tables(), context);
        UserPrompts prompts = new UserPrompts(context.window());
        services.secrets().askWith(prompts);
        services.catalogs().downloads().askWith(prompts);
        Runnable imports = () -> new ImportDialog(services, context.window()).show();
        CatalogViewModel catalogs = new CatalogViewModel(
                services.catalogs(),
                context.window(),
                context.analysis()
                        .subject()
                        .map(subject ->
                                subject.map(open -> open.table().fullName()).orElse("")),
                model::open,
                config -> new ConnectionView(new ConnectionViewModel(services.catalogs(), context.window(), config))
                        .show(context.window().dialogs(), imports));
        context.actions().add(Action.IMPORT_CATALOGS, imports);
        context.actions()
                .add(
                        Action.SHOW_DOWNLOADS,
                        () -> new CacheDialog(services.catalogs().downloads(), context.window()).show());
        context.actions()
                .add(
                        Action.OPEN_SETTINGS,
                        () -> context.tasks()
                                .inOrder(
                                        () -> {
                                            Path file = services.settings().create();
                                            context.tasks()
                                                    .foreground(() -> context.window()
                                                            .desktop()
                                                            .browse(file.toUri()));
                                        },
                                        context.notices()::report));
        context.actions()
                .add(
                        Action.OPEN_LOG,
                        () -> context.window()
                                .desktop()
                                .browse(services.folders().log().toUri()));
        this.view = new ShellView(
                model,
                new CatalogView(catalogs),
                snapshots,
                workbench.root(),
                new StatusView(new StatusViewModel(context, model.loadedAt(), model::refresh)).root(),
                new Palette(new PaletteViewModel(
                                context, new TableIndex(services.catalogs(), context.window()), model::open))
                        .button());
    }

    /** Looks for new commits while the window is open, and whenever the user comes back to it. */
    void watch(Stage stage) {
        Timeline ticks = new Timeline(new KeyFrame(BETWEEN_LOOKS, event -> watch.look()));
        ticks.setCycleCount(Animation.INDEFINITE);
        ticks.play();
        stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> ticks.stop());
        stage.focusedProperty().subscribe(focused -> {
            if (focused) {
                watch.look();
            }
        });
    }

    ShellViewModel model() {
        return model;
    }

    ShellView view() {
        return view;
    }
}
