package io.driftscope.bundle.redaction;

import java.util.ArrayList;
import java.util.List;

/**
 * Free text that goes into a bundle only if the user chooses it.
 *
 * @param name a commit annotation's key, or a name such as {@code schema:docs}
 */
public record TextOffer(String name, String example) {
    /** Tells the user who exports what was left out. The bundle does not say, as a key is free text too. */
    public static List<String> notes(List<TextOffer> offers, Disclosure disclosure) {
        List<String> offered = offers.stream().map(TextOffer::name).toList();
        List<String> leftOut = offered.stream()
                .filter(name -> !disclosure.includedText().contains(name))
                .toList();
        List<String> unknown = disclosure.includedText().stream()
                .filter(name -> !offered.contains(name))
                .toList();
        List<String> notes = new ArrayList<>();
        if (!leftOut.isEmpty()) {
            notes.add("This free text is left out, unless you tick it or name it with --include-text: "
                    + String.join(", ", leftOut) + ".");
        }
        if (!unknown.isEmpty()) {
            notes.add("There is no free text called " + String.join(" or ", unknown) + " to include.");
        }
        return notes;
    }
}
