package io.driftscope.evidence.bundle;

import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.util.List;

/**
 * What of a table's rows may leave the machine.
 *
 * @param dropped top-level columns whose values must appear nowhere
 * @param maxRows how many changed rows a comparison holds at most; an update counts once
 */
public record Disclosure(List<String> dropped, boolean aggregatesOnly, long maxRows) {
    public static final long USUAL_ROWS = 1_000_000;
    public static final long MOST_ROWS = 100_000_000;
    public static final Disclosure ALL = new Disclosure(List.of(), false, USUAL_ROWS);

    public Disclosure {
        dropped = dropped.stream().distinct().toList();
        if (maxRows < 1 || maxRows > MOST_ROWS) {
            throw new UserException(
                    "A bundle holds 1 to " + Plural.of(MOST_ROWS, "changed row") + ".",
                    "To hold none, export aggregates only.");
        }
    }

    boolean withholds() {
        return aggregatesOnly || !dropped.isEmpty();
    }
}
