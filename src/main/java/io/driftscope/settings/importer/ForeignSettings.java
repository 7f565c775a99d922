package io.driftscope.settings.importer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Another tool's settings while they are translated into a catalog's properties. Those that remain are reported as left
 * out.
 */
final class ForeignSettings {
    private final Map<String, String> remaining;
    private final Map<String, String> properties = new LinkedHashMap<>();

    ForeignSettings(Map<String, String> given) {
        remaining = new LinkedHashMap<>(given);
    }

    /** Removes a setting that the caller will translate. */
    Optional<String> take(String key) {
        return Optional.ofNullable(remaining.remove(key));
    }

    boolean has(String key) {
        return remaining.containsKey(key);
    }

    /** Moves a setting to a property. It stays behind if another one gave that property a different value. */
    void carry(String key, String property) {
        String value = remaining.get(key);
        if (value != null
                && properties.computeIfAbsent(property, unset -> value).equals(value)) {
            remaining.remove(key);
        }
    }

    /** The keys that have been neither taken nor carried over. */
    List<String> remaining() {
        return List.copyOf(remaining.keySet());
    }

    Map<String, String> remainingValues() {
        return Map.copyOf(remaining);
    }

    /** The catalog's properties so far, for the caller to add to. */
    Map<String, String> properties() {
        return properties;
    }
}
