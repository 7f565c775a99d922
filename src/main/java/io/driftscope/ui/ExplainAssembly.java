package io.driftscope.ui;

import io.driftscope.ui.headline.HeadlineView;
import io.driftscope.ui.headline.HeadlineViewModel;
import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.shell.Workbench;
import io.driftscope.ui.snapshots.SnapshotsView;
import io.driftscope.ui.snapshots.SnapshotsViewModel;
import javafx.scene.Node;

/** Builds the views that tell what moved and why. */
final class ExplainAssembly {
    private final Node snapshots;
    private final Node headline;

    ExplainAssembly(Backend backend, Context context, Workbench workbench, Node verdict) {
        this.snapshots = new SnapshotsView(new SnapshotsViewModel(context)).root();
        this.headline = new HeadlineView(new HeadlineViewModel(context), verdict).root();
    }

    Node snapshots() {
        return snapshots;
    }

    Node headline() {
        return headline;
    }
}
