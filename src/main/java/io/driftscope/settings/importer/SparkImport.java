package io.driftscope.settings.importer;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Iceberg catalogs of a {@code spark-defaults.conf}. Their properties are the Java client's already. */
final class SparkImport {
    private static final Pattern CATALOG = Pattern.compile("spark\\.sql\\.catalog\\.([^.]+)");
    private static final Pattern SPARK_ONLY = Pattern.compile(
            "io-impl|cache-enabled|default-namespace|metrics-reporter-impl|jdbc\\.schema-version|(cache|table-default|table-override|view-default|view-override|hadoop|lock)\\..*");
    /** The session's settings that apply to every catalog. The others are about running Spark. */
    private static final Pattern SHARED =
            Pattern.compile("spark\\.(hadoop|fs|hive|kerberos|sql\\.iceberg|sql\\.hive\\.metastore)\\..*");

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
        String own = "spark.sql.catalog." + name + ".";
        Map<String, String> given = new TreeMap<>(all);
        given.keySet()
                .removeIf(key -> !key.startsWith(own) && !SHARED.matcher(key).matches());
        ForeignSettings settings = new ForeignSettings(given);
        for (String key : settings.remaining()) {
            if (key.startsWith(own)
                    && !SPARK_ONLY.matcher(key.substring(own.length())).matches()) {
                settings.carry(key, key.substring(own.length()));
            }
        }
        // The catalog's own Hadoop settings come before the session's.
        List<String> prefixes = List.of(own + "hadoop.", "spark.hadoop.", "spark.");
        BiConsumer<String, String> fromHadoop =
                (key, property) -> prefixes.forEach(prefix -> settings.carry(prefix + key, property));
        new TreeMap<>(FROM_HADOOP).forEach(fromHadoop);
        Map<String, String> properties = settings.properties();
        properties.computeIfPresent(
                "s3.endpoint",
                (key, endpoint) -> endpoint.contains("://") || endpoint.startsWith("${")
                        ? endpoint
                        : scheme(settings, prefixes) + endpoint);
        if (!properties.containsKey("catalog-impl")
                && properties.computeIfAbsent("type", key -> "hive").equalsIgnoreCase("hive")) {
            fromHadoop.accept("hive.metastore.uris", "uri");
        }
        return ImportedCatalog.of(name, settings);
    }

    private static String scheme(ForeignSettings settings, List<String> prefixes) {
        return prefixes.stream()
                        .map(prefix -> prefix + "fs.s3a.connection.ssl.enabled")
                        .filter(settings::has)
                        .findFirst()
                        .flatMap(settings::take)
                        .filter("false"::equalsIgnoreCase)
                        .isPresent()
                ? "http://"
                : "https://";
    }
}
