package io.driftscope.ui;

import io.driftscope.ui.inquiry.Backend;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.kit.Desktop;
import io.driftscope.ui.kit.Tasks;

/** Wires a window's context as the real program does. */
final class Contexts {
    private Contexts() {}

    static Context of(Backend backend, Tasks tasks, Desktop desktop) {
        return Context.of(tasks, backend, desktop);
    }
}
