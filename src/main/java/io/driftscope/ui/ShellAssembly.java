package io.driftscope.ui;

import io.driftscope.services.Services;
import io.driftscope.store.Destination;
import io.driftscope.ui.catalog.CatalogView;
import io.driftscope.ui.catalog.CatalogViewModel;
import io.driftscope.ui.catalog.TableIndex;
import io.driftscope.ui.connection.CacheDialog;
import io.driftscope.ui.connection.ConnectionView;
import io.driftscope.ui.connection.ConnectionViewModel;
import io.driftscope.ui.connection.ImportDialog;
import io.driftscope.ui.connection.UserPrompts;
import io.driftscope.ui.evidence.BundleDialog;
import io.driftscope.ui.kit.Action;
import io.driftscope.ui.kit.Actions;
import io.driftscope.ui.palette.Palette;
import io.driftscope.ui.palette.PaletteViewModel;
import io.driftscope.ui.shell.ShellView;
import io.driftscope.ui.shell.TablePane;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.verify.EnginesDialog;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;

/** Builds what the window has once: the catalogs, the top bar and the actions that need no table. */
final class ShellAssembly {
    private ShellAssembly() {}

    static ShellView build(Services services, Context context, ObservableValue<TablePane> front) {
        UserPrompts prompts = new UserPrompts(context);
        services.secrets().askWith(prompts);
        services.catalogs().downloads().askWith(prompts);
        Consumer<Destination> open = destination -> front.getValue().model().open(destination);
        Runnable imports = () -> new ImportDialog(services, context).show();
        CatalogViewModel catalogs = new CatalogViewModel(
                services.catalogs(),
                context,
                front.flatMap(pane -> pane.context().analysis().subject())
                        .map(subject ->
                                subject.map(shown -> shown.table().fullName()).orElse("")),
                open,
                config -> new ConnectionView(new ConnectionViewModel(services.catalogs(), context, config))
                        .show(context.dialogs(), imports));

        Actions actions = context.actions();
        actions.add(Action.IMPORT_CATALOGS, imports);
        actions.add(
                Action.SHOW_DOWNLOADS, () -> new CacheDialog(services.catalogs().downloads(), context).show());
        actions.add(Action.EDIT_ENGINES, () -> new EnginesDialog(services, context).show());
        actions.add(Action.OPEN_SETTINGS, () -> openSettings(services, context));
        actions.add(
                Action.OPEN_LOG,
                () -> context.desktop().browse(services.folders().log().toUri()));
        actions.add(
                Action.OPEN_BUNDLE,
                () -> context.desktop()
                        .chooseFile("Open a bundle")
                        .ifPresent(new BundleDialog(services, context)::show));

        PaletteViewModel palette = new PaletteViewModel(
                () -> front.getValue().context(), new TableIndex(services.catalogs(), context), open);
        return new ShellView(context, front, new CatalogView(catalogs), new Palette(palette).button());
    }

    private static void openSettings(Services services, Context context) {
        Runnable createAndOpen = () -> {
            Path file = services.settings().create();
            context.tasks().foreground(() -> context.desktop().browse(file.toUri()));
        };
        context.tasks().inOrder(createAndOpen, context.notices()::report);
    }
}
