package io.driftscope.ui;

import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.shell.ShellViewModel;
import io.driftscope.ui.shell.Workbench;

/** Builds the views that state a figure as its dashboard does. */
final class KpiAssembly {
    private KpiAssembly() {}

    static void install(Backend backend, Context context, Workbench workbench, ShellViewModel shell) {}
}
