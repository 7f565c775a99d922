package io.driftscope.engine;

import io.driftscope.engine.dialect.EngineTraits;
import io.driftscope.engine.dialect.SqlFeature;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.engine.sql.TableName;
import io.driftscope.engine.sql.Target;
import io.driftscope.secrets.CredentialMask;
import io.driftscope.table.OpenTable;
import io.driftscope.task.UserException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An engine as the settings describe it. One without an address still has a dialect, for SQL to copy.
 *
 * @param properties as stored, with references in place of secrets
 */
public record EngineProfile(String name, Dialect dialect, Map<String, String> properties) {
    public static final String URL = "url";
    public static final String CATALOG = "catalog";
    public static final String VERSION = "version";
    public static final String TIME_TRAVEL = "time-travel";
    public static final String DRIVER = "driver";
    public static final String REGION = "region";
    public static final String WORKGROUP = "workgroup";

    private static final Pattern RELEASE = Pattern.compile("(\\d{3})(\\D.*)?");

    /** The dialect alone, under its own name. */
    public static EngineProfile of(Dialect dialect) {
        return new EngineProfile(dialect.id(), dialect, Map.of());
    }

    /** The dialect that an address implies. */
    public static Optional<Dialect> dialectOf(String url) {
        return Stream.of(Dialect.values())
                .filter(dialect -> url.matches(dialect.traits().addresses().pattern()))
                .findFirst();
    }

    /** The number in a version such as {@code 479} or {@code 479-e.1}. */
    static Optional<Integer> releaseNumber(String version) {
        return Optional.of(RELEASE.matcher(version))
                .filter(Matcher::matches)
                .map(found -> Integer.parseInt(found.group(1)));
    }

    public EngineTraits traits() {
        return dialect.traits();
    }

    /** Refuses what could never connect, and returns this profile. */
    public EngineProfile checked() {
        if (!name.matches("[\\p{L}\\p{N}_-]+")) {
            throw new UserException("\"" + name + "\" is not a valid engine name.", "Use letters, digits, - and _.");
        }
        if (!Set.of("snapshot", "timestamp").contains(property(TIME_TRAVEL).orElse("snapshot"))) {
            throw new UserException(TIME_TRAVEL + " must be snapshot or timestamp.", "");
        }
        String url = property(URL).orElse("");
        boolean needsNoDriver =
                traits().addresses().driverlessPattern().filter(url::matches).isPresent();
        if (url.isEmpty() || needsNoDriver || url.startsWith("${")) {
            return this;
        }
        if (!url.startsWith("jdbc:")) {
            throw new UserException(
                    "The url of " + name + " is not a valid " + dialect.label() + " address.",
                    traits().addresses().advice());
        }
        if (property(DRIVER).isEmpty()) {
            throw new UserException(
                    "The engine " + name + " needs a JDBC driver.",
                    "Download the vendor's jar, and give its path as driver.");
        }
        return this;
    }

    public Optional<String> property(String key) {
        return Optional.ofNullable(properties.get(key)).filter(value -> !value.isBlank());
    }

    /** Whether queries can be sent to it. */
    public boolean canConnect() {
        return property(URL).isPresent()
                || traits().addresses().alternatives().stream().anyMatch(properties::containsKey);
    }

    /** Why the engine cannot read a table of this format version, if it cannot. */
    public Optional<String> formatLimit(OpenTable table) {
        return traits().formatLimit(
                        table.metadata().formatVersion(), property(VERSION).flatMap(EngineProfile::releaseNumber));
    }

    /** For people: "Trino", or "prod (Trino)". */
    public String label() {
        return name.equalsIgnoreCase(dialect.id()) ? dialect.label() : name + " (" + dialect.label() + ")";
    }

    /** What {@link Secrets} knows it by. */
    public String owner() {
        return "engine " + name;
    }

    /** The name that the engine most likely has for a table: the one in its catalog, or else the end of its location. */
    public TableName guessName(OpenTable table) {
        if (table.catalog().filter(name::equals).isPresent()
                && table.metadata().location().equals(table.fullName())) {
            return nameOfListed(table.namesInCatalog());
        }
        List<String> names = new ArrayList<>(table.namesInCatalog());
        if (names.isEmpty()) {
            List<String> path =
                    List.of(CredentialMask.inAddresses(table.metadata().location())
                            .replaceFirst("[/\\\\]+$", "")
                            .split("[/\\\\]", -1));
            // Hive names a database's folder x.db, and Trino ends a table's folder with a UUID.
            path.subList(Math.max(0, path.size() - 2), path.size())
                    .forEach(part -> names.add(part.replaceFirst("\\.db$|-\\p{XDigit}{32}$", "")));
        }
        property(CATALOG)
                .or(() ->
                        table.catalog().filter(own -> traits().defaultCatalog().isEmpty()))
                .ifPresent(own -> names.add(0, own));
        return TableName.of(names);
    }

    /** The full name of what the engine itself listed, whose letter case is exact. */
    TableName nameOfListed(List<String> names) {
        List<TableName.Part> parts = new ArrayList<>();
        property(CATALOG)
                .or(traits()::defaultCatalog)
                .ifPresent(catalog -> parts.add(new TableName.Part(catalog, false)));
        boolean caseMatters = !dialect.sql().supports(SqlFeature.CASE_INSENSITIVE_NAMES);
        names.forEach(part ->
                parts.add(new TableName.Part(part, caseMatters && !part.equals(part.toUpperCase(Locale.ROOT)))));
        return new TableName(parts);
    }

    public Target target(Function<OpenTable, TableName> names) {
        return new Target(
                dialect,
                names,
                property(TIME_TRAVEL).filter("timestamp"::equals).isPresent(),
                Map.of());
    }
}
