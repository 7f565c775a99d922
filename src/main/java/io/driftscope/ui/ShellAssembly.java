package io.driftscope.ui;

import io.driftscope.ui.catalog.CatalogView;
import io.driftscope.ui.catalog.CatalogViewModel;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.shell.ShellView;
import io.driftscope.ui.shell.ShellViewModel;
import io.driftscope.ui.shell.WorkbenchView;
import io.driftscope.ui.status.StatusView;
import io.driftscope.ui.status.StatusViewModel;
import javafx.scene.Node;

/** Builds the frame of the window: catalogs, top bar and status bar, around a table's views. */
final class ShellAssembly {
    private final ShellViewModel model;
    private final ShellView view;

    ShellAssembly(Backend backend, Context context, Node snapshots, WorkbenchView workbench) {
        this.model = new ShellViewModel(backend, context);
        this.view = new ShellView(
                model,
                new CatalogView(new CatalogViewModel(backend.catalogs(), context, model::open)),
                snapshots,
                workbench.root(),
                new StatusView(new StatusViewModel(context, model.loadedAt())).root());
    }

    ShellViewModel model() {
        return model;
    }

    ShellView view() {
        return view;
    }
}
