package io.driftscope.bundle.redaction;

import static java.util.Objects.requireNonNullElse;

import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.util.List;

/**
 * What of a table's rows and metadata may leave the machine.
 *
 * @param dropped top-level columns whose values must appear nowhere
 * @param maxRows how many changed rows a comparison holds at most; an update counts once
 * @param includedText the names of the {@linkplain TextOffer free text} that the user chose
 */
public record Disclosure(List<String> dropped, boolean aggregatesOnly, long maxRows, List<String> includedText) {
    public static final long USUAL_ROWS = 1_000_000;
    public static final long MAX_ROWS = 100_000_000;
    public static final Disclosure ALL = new Disclosure(List.of(), false, USUAL_ROWS);

    public Disclosure {
        dropped = dropped.stream().distinct().toList();
        // Older bundles do not have it.
        includedText = List.copyOf(requireNonNullElse(includedText, List.of()));
        if (maxRows < (aggregatesOnly ? 0 : 1) || maxRows > MAX_ROWS) {
            throw new UserException(
                    "A bundle holds 1 to " + Plural.of(MAX_ROWS, "changed row") + ".",
                    maxRows == 0 ? "To hold none, export aggregates only." : "");
        }
    }

    /** With no free text. */
    public Disclosure(List<String> dropped, boolean aggregatesOnly, long maxRows) {
        this(dropped, aggregatesOnly, maxRows, List.of());
    }

    public boolean withholds() {
        return aggregatesOnly || !dropped.isEmpty();
    }
}
