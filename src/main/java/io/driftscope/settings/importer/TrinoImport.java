package io.driftscope.settings.importer;

import io.driftscope.catalog.Preset;
import io.driftscope.secrets.SecretValues;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The catalog of one of Trino's {@code etc/catalog/NAME.properties}, translated into the properties of Iceberg's Java
 * client.
 */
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
            Map.entry(REST + "oauth2.token-refresh-enabled", "token-refresh-enabled"),
            Map.entry(REST + "oauth2.token-exchange-enabled", "token-exchange-enabled"),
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
            Map.entry("s3.role-session-name", "client.assume-role.session-name"),
            Map.entry("s3.sts.endpoint", "client.assume-role.sts-endpoint"),
            Map.entry("s3.cross-region-access", "s3.cross-region-access-enabled"),
            Map.entry("gcs.endpoint", "gcs.service.host"),
            Map.entry("gcs.project-id", "gcs.project-id"));
    private static final String HEADERS = REST + "http-headers";
    private static final Pattern HEADER = Pattern.compile("\\s*([\\w!#%&'*+.^`|~-]+)\\s*:\\s*(.*?)\\s*");
    private static final Pattern OTHER_SECRET_STORE = Pattern.compile("\\$\\{\\w+:[^}]*}");

    private TrinoImport() {}

    /** Empty for another connector's catalog. */
    static Optional<ImportedCatalog> read(Path file, Map<String, String> given) {
        if (!"iceberg".equalsIgnoreCase(given.get("connector.name"))) {
            return Optional.empty();
        }
        ForeignSettings settings = new ForeignSettings(given);
        Map<String, String> properties = settings.properties();
        settings.take("connector.name");
        properties.put(
                "type",
                settings.take("iceberg.catalog.type")
                        .orElse("hive")
                        .toLowerCase(Locale.ROOT)
                        .replace("hive_metastore", "hive"));
        for (String key : settings.remaining()) {
            Optional.ofNullable(RENAMED.get(key.replaceFirst("^hive\\.s3\\.", "s3.")))
                    .ifPresent(property -> settings.carry(key, property));
        }
        settings.take(REST + "security")
                .ifPresent(security -> properties.put(
                        "rest.auth.type", security.startsWith("${") ? security : security.toLowerCase(Locale.ROOT)));
        if (given.getOrDefault(REST + "vended-credentials-enabled", "").matches("(?i)true|false")
                && Boolean.parseBoolean(
                        settings.take(REST + "vended-credentials-enabled").orElseThrow())) {
            properties.put(Preset.DELEGATION, Preset.VENDED);
        }
        headers(given.getOrDefault(HEADERS, "")).ifPresent(headers -> {
            settings.take(HEADERS);
            properties.putAll(headers);
        });
        properties.replaceAll((key, value) -> OTHER_SECRET_STORE.matcher(value).find() ? SecretValues.KEPT : value);
        return Optional.of(ImportedCatalog.of(
                file.getFileName().toString().replaceFirst("(?i)\\.properties(\\.txt)?$", ""), settings));
    }

    /** Reads "Name: value, Name: value", in which a backslash keeps a comma or a colon. Empty if any part is not a header. */
    private static Optional<Map<String, String>> headers(String list) {
        Map<String, String> headers = new LinkedHashMap<>();
        for (String part : list.split("(?<!\\\\),", -1)) {
            Matcher header = HEADER.matcher(part);
            if (header.matches()) {
                headers.put("header." + header.group(1), header.group(2).replaceAll("\\\\([,:])", "$1"));
            } else if (!part.isBlank()) {
                return Optional.empty();
            }
        }
        return Optional.of(headers);
    }
}
