package io.driftscope.ui.state;

import io.driftscope.file.OutputGate;
import io.driftscope.services.Services;
import io.driftscope.settings.Settings;
import io.driftscope.store.UiState;
import io.driftscope.task.UserException;
import io.driftscope.ui.desktop.Copier;
import io.driftscope.ui.desktop.Desktop;
import io.driftscope.ui.kit.Actions;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.Notices;
import io.driftscope.ui.task.Tasks;
import java.time.Clock;
import java.util.function.Supplier;

/** What the window has once, however many tables are open. {@link TableContext} has the rest. */
public record Context(
        Tasks tasks,
        UiStateModel uiState,
        LiveSettings settings,

        Notices notices,
        Desktop desktop,
        Copier copier,
        Dialogs dialogs,
        Actions actions,
        OutputGate outputs,
        Clock clock) {
    /** What the window starts with. */
    public record Saved(UiState state, Settings settings) {
        /** Reads files. What cannot be read starts empty; the next use of the file reports it in the window. */
        public static Saved load(Services services) {
            return new Saved(
                    orElse(services.states()::load, UiState.initial()),
                    orElse(
                            services.settings()::load,
                            Settings.empty(services.settings().file())));
        }

        private static <T> T orElse(Supplier<T> load, T fallback) {
            try {
                return load.get();
            } catch (UserException unreadable) {
                return fallback;
            }
        }
    }

    /** Reads the saved files on this thread. */
    public static Context of(Tasks tasks, Services services, Desktop desktop) {
        return of(tasks, services, Saved.load(services), desktop);
    }

    public static Context of(Tasks tasks, Services services, Saved saved, Desktop desktop) {
        Notices notices = new Notices();
        return new Context(
                tasks,
                new UiStateModel(services.states(), saved.state(), tasks, notices),
                new LiveSettings(services.settings(), saved.settings(), tasks, notices),
                notices,
                desktop,
                new Copier(desktop, notices, tasks),
                new Dialogs(),
                new Actions(),
                services.outputs(),
                services.clock());
    }
}
