package io.driftscope.ui;

import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.shell.Workbench;
import io.driftscope.ui.verify.VerdictButton;
import javafx.scene.Node;

/** Builds the views that tell how far a result can be trusted. */
final class VerifyAssembly {
    private final Node verdict;

    VerifyAssembly(Backend backend, Context context, Workbench workbench) {
        this.verdict = new VerdictButton(context.inquiry());
    }

    Node verdict() {
        return verdict;
    }
}
