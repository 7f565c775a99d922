package io.driftscope.ui.kit;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;

/** What each {@link Action} does, and when it is possible. */
public final class Actions {
    private record Handler(BooleanSupplier isPossible, Runnable run) {}

    private final Map<Action, Handler> handlers = new EnumMap<>(Action.class);

    public void add(Action action, Runnable run) {
        add(action, () -> true, run);
    }

    public void add(Action action, BooleanSupplier isPossible, Runnable run) {
        handlers.put(action, new Handler(isPossible, run));
    }

    /** The actions that have a handler. In a complete window, that is all of them. */
    public Set<Action> handled() {
        return Set.copyOf(handlers.keySet());
    }

    public List<Action> possible() {
        return handlers.keySet().stream().filter(this::isPossible).toList();
    }

    public boolean isPossible(Action action) {
        Handler handler = handlers.get(action);
        return handler != null && handler.isPossible().getAsBoolean();
    }

    /** Does nothing while the action is not possible. */
    public void run(Action action) {
        if (isPossible(action)) {
            requireNonNull(handlers.get(action)).run().run();
        }
    }

    public MenuItem menuItem(Action action) {
        return Controls.menuItem(action.title(), () -> run(action));
    }

    public Button button(Action action, String... styles) {
        return Controls.button(action.title(), () -> run(action), styles);
    }
}
