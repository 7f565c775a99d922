package io.driftscope.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.catalog.CatalogType;
import io.driftscope.task.UserException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A catalog as another tool's configuration describes it. Its secrets may still be in plain text.
 *
 * @param notes what was changed or left out on the way
 * @param obstacle why Driftscope cannot use it
 */
public record ImportedCatalog(
        String name, Map<String, String> properties, List<String> notes, Optional<String> obstacle) {
    /** Puts Nessie's REST address in place of its own API's, and makes the name one that can start a table's. */
    static ImportedCatalog of(String givenName, Map<String, String> given, List<String> givenNotes) {
        Map<String, String> properties = new LinkedHashMap<>(given);
        List<String> notes = new ArrayList<>(givenNotes);
        properties.values().removeIf(String::isEmpty);
        if ("nessie".equalsIgnoreCase(properties.get("type"))
                || properties.getOrDefault("catalog-impl", "").endsWith("NessieCatalog")) {
            toNessieRest(properties);
            notes.add("Nessie is reached through its Iceberg REST address, which the server must have turned on.");
        }
        String name = givenName.replaceAll("[^\\p{L}\\p{N}_-]|^-", "_");
        try {
            Catalogs.checkName(name);
            CatalogType type = CatalogType.of(properties);
            if (type == CatalogType.JDBC && !name.equals(givenName)) {
                properties.putIfAbsent("catalog-name", givenName);
            }
            properties.keySet().removeAll(Set.of("type", "catalog-impl"));
            Map<String, String> typed = new LinkedHashMap<>(Map.of("type", type.id()));
            typed.putAll(properties);
            return new ImportedCatalog(name, typed, notes, Optional.empty());
        } catch (UserException unusable) {
            return new ImportedCatalog(name, Map.of(), List.of(), Optional.of(String.valueOf(unusable.getMessage())));
        }
    }

    private static void toNessieRest(Map<String, String> properties) {
        String branch = Objects.requireNonNullElse(properties.remove("ref"), "main");
        properties.computeIfPresent(
                "uri",
                (key, uri) -> uri.replaceFirst("/api(/v\\d)?/?$", "") + "/iceberg/" + URLEncoder.encode(branch, UTF_8));
        Optional.ofNullable(properties.remove("authentication.token"))
                .ifPresent(token -> properties.put("token", token));
        properties.keySet().removeAll(Set.of("catalog-impl", "warehouse", "authentication.type", "client-api-version"));
        properties.put("type", "rest");
    }

    @Override
    public String toString() {
        return name;
    }
}
