package io.driftscope.catalog;

import io.driftscope.storage.Network;
import io.driftscope.task.UserException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How to reach a catalog.
 *
 * @param properties those of Iceberg's Java client, with references to secrets still in them
 * @param base the folder at which relative paths start
 * @param timeout how long a server may stay silent
 */
public record CatalogConfig(String name, Map<String, String> properties, Path base, Duration timeout) {
    public static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

    private static final String SQLITE = "jdbc:sqlite:";

    public static CatalogConfig of(String name, Map<String, String> properties) {
        return new CatalogConfig(name, properties, Path.of("").toAbsolutePath(), USUAL_TIMEOUT);
    }

    public CatalogType type() {
        return CatalogType.of(properties);
    }

    /** The name under which {@link Secrets} keeps this catalog's secrets. */
    public String owner() {
        return "catalog " + name;
    }

    /** The catalog's address, for display in a list. */
    public String address() {
        return Stream.of("uri", "warehouse", "glue.endpoint", "client.region")
                .filter(properties::containsKey)
                .map(properties::get)
                .findFirst()
                .orElse("");
    }

    /** The properties with every path on this machine made absolute. */
    public Map<String, String> anchored(Map<String, String> values) {
        Map<String, String> result = new LinkedHashMap<>(values);
        result.computeIfPresent(Network.CA_BUNDLE, (key, path) -> absolute(path));
        result.computeIfPresent(
                "uri", (key, uri) -> uri.startsWith(SQLITE) ? SQLITE + absolute(uri.substring(SQLITE.length())) : uri);
        if (type() == CatalogType.WAREHOUSE) {
            result.computeIfPresent("warehouse", (key, path) -> absolute(path));
        }
        return result;
    }

    private String absolute(String path) {
        if (path.startsWith("${")
                || path.startsWith("file:")
                || !RecordedPath.parse(path).scheme().isEmpty()) {
            return path;
        }
        try {
            return (path.startsWith("~/")
                            ? Path.of(System.getProperty("user.home"), path.substring(2))
                            : base.resolve(path))
                    .normalize()
                    .toString();
        } catch (InvalidPathException failure) {
            throw UserException.wrap("A path of the " + owner() + " is not valid", "", failure);
        }
    }

    @Override
    public String toString() {
        return owner();
    }
}
