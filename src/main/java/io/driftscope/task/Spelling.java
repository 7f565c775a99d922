package io.driftscope.task;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what the user probably meant, for error messages. */
public final class Spelling {
    private Spelling() {}

    /** The known name closest to {@code typed}, if any is close enough to be a typo. */
    public static Optional<String> nearest(String typed, Collection<String> known) {
        String lower = typed.toLowerCase(Locale.ROOT);
        LevenshteinDistance distance = new LevenshteinDistance(Math.max(2, lower.length() / 3));
        ToIntFunction<String> edits = name -> distance.apply(lower, name.toLowerCase(Locale.ROOT));
        return known.stream()
                .filter(name -> edits.applyAsInt(name) >= 0 && edits.applyAsInt(name) < lower.length())
                .min(Comparator.comparingInt(edits))
                .or(() -> known.stream()
                        .filter(name -> lower.length() > 2
                                && name.toLowerCase(Locale.ROOT).contains(lower))
                        .min(Comparator.comparingInt(String::length)));
    }

    /** A suggestion if one is close, or else the names to choose from. */
    public static String advice(String typed, Collection<String> known) {
        return nearest(typed, known)
                .map(name -> "Did you mean " + name + "?")
                .orElse("There are: " + firstOf(known) + ".");
    }

    /** The first few names, for a message that cannot list them all. */
    public static String firstOf(Collection<String> names) {
        int shown = 12;
        String head = names.stream().limit(shown).collect(joining(", "));
        return names.size() > shown ? head + " and " + (names.size() - shown) + " more" : head;
    }
}
