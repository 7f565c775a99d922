package io.driftscope.workspace;

import io.driftscope.catalog.Preset;
import io.driftscope.secrets.SecretValues;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The catalog of one of Trino's {@code etc/catalog/NAME.properties}, in the words of Iceberg's Java client. */
final class TrinoImport {
    private static final String REST = "iceberg.rest-catalog.";
    private static final String JDBC = "iceberg.jdbc-catalog.";
    private static final String GLUE = "hive.metastore.glue.";
    private static final Map<String, String> RENAMED = Map.ofEntries(
            Map.entry(REST + "uri", "uri"),
            Map.entry(REST + "warehouse", "warehouse"),
            Map.entry(REST + "prefix", "prefix"),
            Map.entry(REST + "oauth2.credential", "credential"),
            Map.entry(REST + "oauth2.token", "token"),
            Map.entry(REST + "oauth2.scope", "scope"),
            Map.entry(REST + "oauth2.server-uri", "oauth2-server-uri"),
            Map.entry(REST + "signing-name", "rest.signing-name"),
            Map.entry(REST + "sigv4-enabled", "rest.sigv4-enabled"),
            Map.entry("hive.metastore.uri", "uri"),
            Map.entry(GLUE + "region", "client.region"),
            Map.entry(GLUE + "catalogid", "glue.id"),
            Map.entry(GLUE + "endpoint-url", "glue.endpoint"),
            Map.entry(GLUE + "aws-access-key", "client.access-key-id"),
            Map.entry(GLUE + "aws-secret-key", "client.secret-access-key"),
            Map.entry(GLUE + "iam-role", "client.assume-role.arn"),
            Map.entry(GLUE + "external-id", "client.assume-role.external-id"),
            Map.entry(JDBC + "connection-url", "uri"),
            Map.entry(JDBC + "connection-user", "jdbc.user"),
            Map.entry(JDBC + "connection-password", "jdbc.password"),
            Map.entry(JDBC + "default-warehouse-dir", "warehouse"),
            Map.entry(JDBC + "catalog-name", "catalog-name"),
            Map.entry("iceberg.nessie-catalog.uri", "uri"),
            Map.entry("iceberg.nessie-catalog.ref", "ref"),
            Map.entry("iceberg.nessie-catalog.authentication.token", "token"),
            Map.entry("s3.endpoint", "s3.endpoint"),
            Map.entry("s3.path-style-access", "s3.path-style-access"),
            Map.entry("s3.region", "client.region"),
            Map.entry("s3.aws-access-key", "s3.access-key-id"),
            Map.entry("s3.aws-secret-key", "s3.secret-access-key"),
            Map.entry("s3.iam-role", "client.assume-role.arn"),
            Map.entry("s3.external-id", "client.assume-role.external-id"),
            Map.entry("gcs.project-id", "gcs.project-id"));
    private static final Pattern BEARS_ON_ACCESS =
            Pattern.compile("(azure|gcs)\\..*|hive\\.metastore\\..*(authentication|principal|keytab|ssl).*");
    private static final Pattern OTHER_SECRET_STORE = Pattern.compile("\\$\\{\\w+:[^}]*}");

    private TrinoImport() {}

    /** Empty for another connector's catalog. */
    static Optional<ImportedCatalog> read(Path file, Map<String, String> given) {
        if (!"iceberg".equalsIgnoreCase(given.get("connector.name"))) {
            return Optional.empty();
        }
        Map<String, String> properties = new LinkedHashMap<>();
        List<String> notes = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        properties.put(
                "type",
                given.getOrDefault("iceberg.catalog.type", "hive")
                        .toLowerCase(Locale.ROOT)
                        .replace("hive_metastore", "hive"));
        given.forEach((key, value) -> {
            String renamed = RENAMED.get(key.replaceFirst("^hive\\.s3\\.", "s3."));
            if (renamed != null && OTHER_SECRET_STORE.matcher(value).find()) {
                properties.put(renamed, SecretValues.KEPT);
                notes.add("Trino takes " + key + " from a store of its own, so you will be asked for it.");
            } else if (renamed != null) {
                properties.putIfAbsent(renamed, value);
            } else if (BEARS_ON_ACCESS.matcher(key).matches()) {
                leftOut.add(key);
            }
        });
        Optional.ofNullable(given.get(REST + "security"))
                .ifPresent(security -> properties.put("rest.auth.type", security.toLowerCase(Locale.ROOT)));
        if (Boolean.parseBoolean(given.get(REST + "vended-credentials-enabled"))) {
            properties.put(Preset.DELEGATION, Preset.VENDED);
        }
        if (!leftOut.isEmpty()) {
            notes.add("Left out, for lack of a counterpart: " + String.join(", ", leftOut) + ".");
        }
        return Optional.of(ImportedCatalog.of(
                file.getFileName().toString().replaceFirst("(?i)\\.properties(\\.txt)?$", ""), properties, notes));
    }
}
