package io.driftscope.ui;

import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.shell.ShellViewModel;
import io.driftscope.ui.shell.Workbench;

/** Builds the views that keep and hand over evidence. */
final class EvidenceAssembly {
    private EvidenceAssembly() {}

    static void install(Backend backend, Context context, Workbench workbench, ShellViewModel shell) {}
}
