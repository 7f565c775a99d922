package io.driftscope.settings.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.catalog.CatalogType;
import io.driftscope.secrets.SecretValues;
import io.driftscope.settings.CatalogSettings;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A catalog as another tool's configuration describes it. Its secrets may still be in plain text.
 *
 * @param notes what was changed or left out on the way
 * @param obstacle why Driftscope cannot use it
 */
public record ImportedCatalog(
        String name, Map<String, String> properties, List<String> notes, Optional<String> obstacle) {
    private static final Pattern SETTING_NAME = Pattern.compile("[a-z][a-z0-9_-]{0,39}(\\.[\\w*-]{1,63})*");
    private static final Pattern SENSITIVE_HEADER =
            Pattern.compile("(?i)header\\..*(auth|key|secret|token|signature|session|jwt|pass|credential).*");
    private static final Pattern AUTH_SCHEME = Pattern.compile("(?i)(bearer|basic) .*");

    /** Puts Nessie's REST address in place of its own API's, and makes the name one that can start a table's. */
    static ImportedCatalog of(String givenName, ForeignSettings settings) {
        Map<String, String> properties = new LinkedHashMap<>(settings.properties());
        Map<String, String> leftOut = new TreeMap<>(settings.remainingValues());
        List<String> notes = new ArrayList<>();
        properties.values().removeIf(String::isEmpty);
        if ("nessie".equalsIgnoreCase(properties.get("type"))
                || properties.getOrDefault("catalog-impl", "").endsWith("NessieCatalog")) {
            leftOut.putAll(toNessieRest(properties));
            notes.add("Nessie is reached through its Iceberg REST address, which the server must have turned on.");
        }
        properties.replaceAll((key, value) -> isUnguardedSecret(key, value) ? SecretValues.KEPT : value);
        properties.forEach((key, value) -> {
            if (value.equals(SecretValues.KEPT)) {
                notes.add("The value of " + key + " was not copied, so you will be asked for it.");
            }
        });
        notes.addAll(aboutLeftOut(leftOut));
        String name = givenName.replaceAll("[^\\p{L}\\p{N}_-]|^-", "_");
        try {
            CatalogSettings.checkName(name);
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

    /** A header that may hold a secret, under a name that would not send it to the keychain. */
    private static boolean isUnguardedSecret(String key, String value) {
        return !SecretValues.isSecret(key)
                && !SecretValues.isExposed(key, value)
                && !value.endsWith("}")
                && (SENSITIVE_HEADER.matcher(key).matches()
                        || AUTH_SCHEME.matcher(value).matches());
    }

    /** Names settings, never their values. A stray line may be the rest of a secret, so it is only counted. */
    private static List<String> aboutLeftOut(Map<String, String> leftOut) {
        List<String> names = leftOut.entrySet().stream()
                .filter(entry -> SETTING_NAME.matcher(entry.getKey()).matches()
                        && (!entry.getValue().isEmpty() || entry.getKey().contains(".")))
                .map(Map.Entry::getKey)
                .toList();
        List<String> notes = new ArrayList<>();
        if (!names.isEmpty()) {
            notes.add("Left out " + Plural.of(names.size(), "setting") + ": " + String.join(", ", names) + ".");
        }
        if (names.size() < leftOut.size()) {
            notes.add("Left out " + Plural.of(leftOut.size() - names.size(), "line")
                    + " that could not be read as a setting.");
        }
        return notes;
    }

    /** Returns the properties that only Nessie's own client knows. */
    private static Map<String, String> toNessieRest(Map<String, String> properties) {
        String branch = Objects.requireNonNullElse(properties.remove("ref"), "main");
        properties.computeIfPresent(
                "uri",
                (key, uri) -> uri.replaceFirst("/api(/v\\d)?/?$", "") + "/iceberg/" + URLEncoder.encode(branch, UTF_8));
        Optional.ofNullable(properties.remove("authentication.token"))
                .ifPresent(token -> properties.put("token", token));
        Map<String, String> unused = new LinkedHashMap<>(properties);
        unused.keySet()
                .removeIf(key ->
                        !key.matches("warehouse|client-api-version|ref\\.hash|(authentication|transport|nessie)\\..*"));
        properties.keySet().removeAll(unused.keySet());
        properties.remove("catalog-impl");
        properties.put("type", "rest");
        return unused;
    }

    @Override
    public String toString() {
        return name;
    }
}
