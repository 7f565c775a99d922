package io.driftscope.store;

import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Pinned evidence, in the order in which it is told, and what follows from it.
 *
 * @param place the comparison that was last looked at
 */
public record Investigation(
        int version,
        String title,
        String conclusion,
        List<Exhibit> exhibits,
        @Nullable Exhibit place) {
    public static final int VERSION = 1;
    public static final int MAX_EXHIBITS = 200;

    public Investigation {
        title = Objects.requireNonNullElse(title, "");
        conclusion = Objects.requireNonNullElse(conclusion, "");
        exhibits = List.copyOf(Objects.requireNonNullElse(exhibits, List.of()));
        if (exhibits.size() > MAX_EXHIBITS) {
            throw new UserException(
                    "An investigation holds up to " + Plural.of(MAX_EXHIBITS, "pin") + ".", "Start another.");
        }
    }

    public static Investigation titled(String title) {
        return new Investigation(VERSION, title, "", List.of(), null);
    }

    public Investigation withTitle(String other) {
        return new Investigation(version, other, conclusion, exhibits, place);
    }

    public Investigation withConclusion(String other) {
        return new Investigation(version, title, other, exhibits, place);
    }

    public Investigation at(Exhibit other) {
        return new Investigation(version, title, conclusion, exhibits, other);
    }

    public Investigation plus(Exhibit exhibit) {
        return edited(list -> list.add(exhibit));
    }

    public Investigation without(int position) {
        return edited(list -> list.remove(position));
    }

    public Investigation replacing(int position, Exhibit exhibit) {
        return edited(list -> list.set(position, exhibit));
    }

    public Investigation moving(int from, int to) {
        return edited(list -> list.add(to, list.remove(from)));
    }

    private Investigation edited(Consumer<List<Exhibit>> edit) {
        List<Exhibit> copy = new ArrayList<>(exhibits);
        edit.accept(copy);
        return new Investigation(version, title, conclusion, copy, place);
    }
}
