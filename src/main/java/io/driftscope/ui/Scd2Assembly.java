package io.driftscope.ui;

import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.shell.ShellViewModel;
import io.driftscope.ui.shell.Workbench;

/** Builds the views that inspect history tables. */
final class Scd2Assembly {
    private Scd2Assembly() {}

    static void install(Backend backend, Context context, Workbench workbench, ShellViewModel shell) {}
}
