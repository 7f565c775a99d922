package io.driftscope.explain.blame;

import java.util.Optional;

/**
 * The commits behind a contribution.
 *
 * @param commit the commit between A and B that made most of the change
 * @param undone whether A has that commit and B lacks it
 * @param others how many more commits had a part in it
 * @param origin where {@code commit} is a repair, the commit that it repairs; that may lie before A
 */
public record Blame(Author commit, boolean undone, int others, Optional<Author> origin) {
    /** Where the trouble began. */
    public Author began() {
        return origin.orElse(commit);
    }
}
