package io.driftscope.ui.inquiry;

import io.driftscope.ui.kit.Copier;
import io.driftscope.ui.kit.Desktop;
import io.driftscope.ui.kit.Notices;
import io.driftscope.ui.kit.Tasks;
import io.driftscope.workspace.State;
import io.driftscope.workspace.StateStore;

/** What every view model works with. */
public record Context(Inquiry inquiry, Tasks tasks, Memory memory, Notices notices, Desktop desktop, Copier copier) {
    public static Context of(Tasks tasks, StateStore store, State state, Desktop desktop) {
        Notices notices = new Notices();
        return new Context(
                new Inquiry(tasks),
                tasks,
                new Memory(store, state, tasks, notices),
                notices,
                desktop,
                new Copier(desktop, notices, tasks));
    }
}
