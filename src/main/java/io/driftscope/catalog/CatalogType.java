package io.driftscope.catalog;

import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of catalog, and the property that each requires. */
public enum CatalogType {
    REST("uri", "https?://.+", "https://host/path"),
    GLUE("", "", ""),
    JDBC("uri", "jdbc:(postgresql|sqlite):.+", "jdbc:postgresql://host/database or jdbc:sqlite:/path/catalog.db"),
    HIVE("uri", "thrift://.+", "thrift://host:9083"),
    WAREHOUSE("warehouse", ".+", "a folder, or a URI such as s3://bucket/warehouse");

    private final String required;
    private final String form;
    private final String example;

    CatalogType(String required, String form, String example) {
        this.required = required;
        this.form = form;
        this.example = example;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /**
     * Infers the kind from {@code type}, {@code catalog-impl} or the form of {@code uri}. Refuses properties that
     * cannot work.
     */
    public static CatalogType of(Map<String, String> properties) {
        CatalogType type = named(properties);
        String value = properties.getOrDefault(type.required, "");
        if (value.isBlank() && !type.required.isEmpty()) {
            throw new UserException(
                    "A " + type.id() + " catalog needs the property " + type.required + ".",
                    Spelling.nearest(type.required, properties.keySet())
                            .map(near -> "Is \"" + near + "\" a misspelling of it?")
                            .orElse("Set it to " + type.example + "."));
        }
        if (!value.startsWith("${") && !value.toLowerCase(Locale.ROOT).matches(type.form)) {
            throw new UserException(
                    "The " + type.required + " is not valid for a " + type.id() + " catalog.",
                    "Write it as " + type.example + ".");
        }
        return type;
    }

    private static CatalogType named(Map<String, String> properties) {
        String uri = properties.getOrDefault("uri", "").toLowerCase(Locale.ROOT);
        String name = properties
                .getOrDefault(
                        "type", properties.getOrDefault("catalog-impl", "").replaceAll("^.*\\.|Catalog$", ""))
                .toLowerCase(Locale.ROOT);
        return switch (name) {
            case "rest" -> REST;
            case "glue" -> GLUE;
            case "jdbc" -> JDBC;
            case "hive" -> HIVE;
            case "warehouse", "hadoop" -> WAREHOUSE;
            case "" ->
                Stream.of(REST, JDBC, HIVE)
                        .filter(type -> uri.matches(type.form))
                        .findFirst()
                        .or(() -> Optional.of(WAREHOUSE)
                                .filter(type -> uri.isEmpty() && properties.containsKey("warehouse")))
                        .orElseThrow(() -> new UserException(
                                "The catalog has no type.",
                                "Set the property type to rest, glue, jdbc, hive or warehouse."));
            case "nessie" ->
                throw new UserException(
                        "Nessie is reached through its Iceberg REST address.",
                        "Set type to rest, and uri to http://host:19120/iceberg.");
            default ->
                throw new UserException(
                        "Driftscope has no client for a catalog of the type " + name + ".",
                        "The types are rest, glue, jdbc, hive and warehouse.");
        };
    }
}
