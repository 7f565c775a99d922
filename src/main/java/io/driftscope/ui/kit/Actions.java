package io.driftscope.ui.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** All that can be done by name, from the search box or with its keys. */
public final class Actions {
    /** Its keys are written as {@code KeyCombination} reads them, or are empty. */
    public record Action(String title, String keys, BooleanSupplier isPossible, Runnable run) {}

    private final List<Action> all = new ArrayList<>();

    public void add(String title, String keys, Runnable run) {
        add(title, keys, () -> true, run);
    }

    public void add(String title, String keys, BooleanSupplier isPossible, Runnable run) {
        all.add(new Action(title, keys, isPossible, run));
    }

    public List<Action> possible() {
        return all.stream().filter(action -> action.isPossible().getAsBoolean()).toList();
    }

    public boolean isPossible(String title) {
        return possible().stream().anyMatch(action -> action.title().equals(title));
    }

    public void run(String title) {
        possible().stream()
                .filter(action -> action.title().equals(title))
                .findFirst()
                .ifPresent(action -> action.run().run());
    }
}
