package io.driftscope.workspace;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Iceberg catalogs of a {@code spark-defaults.conf}. Their properties are the Java client's already. */
final class SparkImport {
    private static final Pattern CATALOG = Pattern.compile("spark\\.sql\\.catalog\\.([^.]+)");
    private static final Pattern SPARK_ONLY = Pattern.compile(
            "io-impl|cache-enabled|default-namespace|metrics-reporter-impl|jdbc\\.schema-version|(cache|table-default|table-override|view-default|view-override|hadoop|lock)\\..*");
    private static final Map<String, String> FROM_HADOOP = Map.of(
            "fs.s3a.endpoint",
            "s3.endpoint",
            "fs.s3a.endpoint.region",
            "client.region",
            "fs.s3a.path.style.access",
            "s3.path-style-access",
            "fs.s3a.access.key",
            "s3.access-key-id",
            "fs.s3a.secret.key",
            "s3.secret-access-key",
            "fs.s3a.session.token",
            "s3.session-token",
            "fs.s3a.assumed.role.arn",
            "client.assume-role.arn");

    private SparkImport() {}

    static List<ImportedCatalog> read(Map<String, String> all) {
        return all.entrySet().stream()
                .filter(entry -> entry.getValue().startsWith("org.apache.iceberg.spark."))
                .map(entry -> CATALOG.matcher(entry.getKey()))
                .filter(Matcher::matches)
                .map(catalog -> convert(catalog.group(1), all))
                .toList();
    }

    private static ImportedCatalog convert(String name, Map<String, String> all) {
        Map<String, String> properties = below("spark.sql.catalog." + name + ".", all);
        Map<String, String> hadoop = below("spark.", all);
        hadoop.putAll(below("spark.hadoop.", all));
        hadoop.putAll(below("hadoop.", properties));
        properties.keySet().removeIf(SPARK_ONLY.asMatchPredicate());
        new TreeMap<>(FROM_HADOOP)
                .forEach((from, to) ->
                        Optional.ofNullable(hadoop.get(from)).ifPresent(value -> properties.putIfAbsent(to, value)));
        properties.computeIfPresent(
                "s3.endpoint",
                (key, endpoint) -> endpoint.contains("://") || endpoint.startsWith("${")
                        ? endpoint
                        : ("false".equalsIgnoreCase(hadoop.get("fs.s3a.connection.ssl.enabled"))
                                        ? "http://"
                                        : "https://")
                                + endpoint);
        if (!properties.containsKey("catalog-impl")
                && properties.computeIfAbsent("type", key -> "hive").equalsIgnoreCase("hive")) {
            properties.putIfAbsent("uri", hadoop.getOrDefault("hive.metastore.uris", ""));
        }
        return ImportedCatalog.of(name, properties, List.of());
    }

    private static Map<String, String> below(String prefix, Map<String, String> all) {
        Map<String, String> found = new LinkedHashMap<>();
        all.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                found.put(key.substring(prefix.length()), value);
            }
        });
        return found;
    }
}
