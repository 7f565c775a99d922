package io.driftscope.settings.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.driftscope.catalog.Preset;
import io.driftscope.file.yaml.YamlValue;
import io.driftscope.secrets.SecretValues;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The catalogs of a {@code .pyiceberg.yaml}, translated into the properties of Iceberg's Java client. */
final class PyIcebergImport {
    private static final Map<String, String> RENAMED = Map.ofEntries(
            Map.entry("s3.region", "client.region"),
            Map.entry("glue.region", "client.region"),
            Map.entry("s3.profile-name", "client.profile-name"),
            Map.entry("glue.profile-name", "client.profile-name"),
            Map.entry("glue.access-key-id", "client.access-key-id"),
            Map.entry("glue.secret-access-key", "client.secret-access-key"),
            Map.entry("glue.session-token", "client.session-token"),
            Map.entry("s3.role-arn", "client.assume-role.arn"),
            Map.entry("client.role-arn", "client.assume-role.arn"),
            Map.entry("s3.role-session-name", "client.assume-role.session-name"),
            Map.entry("client.role-session-name", "client.assume-role.session-name"),
            Map.entry("s3.proxy-uri", "http-client.proxy-endpoint"),
            Map.entry("rest.authorization-url", "oauth2-server-uri"),
            Map.entry("auth.oauth2.token_url", "oauth2-server-uri"),
            Map.entry("auth.oauth2.scope", "scope"),
            Map.entry("auth.basic.username", "rest.auth.basic.username"),
            Map.entry("auth.basic.password", "rest.auth.basic.password"),
            Map.entry(Preset.DELEGATION.toLowerCase(Locale.ROOT), Preset.DELEGATION));
    /** The names that mean the same to both clients. */
    private static final Pattern SHARED = Pattern.compile(String.join(
            "|",
            "type|uri|warehouse|prefix|credential|token|scope|audience|resource|oauth2-server-uri|ssl\\.cabundle",
            "namespace-separator|snapshot-loading-mode|rest-page-size|header\\..+|rest\\.(sigv4-enabled|signing-name|signing-region)",
            "(s3|client)\\.(access-key-id|secret-access-key|session-token)|client\\.(region|profile-name)",
            "s3\\.(endpoint|path-style-access|signer\\.uri|signer\\.endpoint)|glue\\.(id|endpoint)",
            "gcs\\.(project-id|service\\.host|oauth2\\.token|oauth2\\.token-expires-at)|adls\\.token"));

    private static final Pattern SQLITE = Pattern.compile("sqlite(?:\\+\\w+)?:///([^?]+).*");
    private static final Pattern POSTGRES =
            Pattern.compile("postgres(?:ql)?(?:\\+\\w+)?://(?:([^:/@]*)(?::(.*))?@)?([^@]*)");

    private PyIcebergImport() {}

    static List<ImportedCatalog> read(Path file, YamlValue root, Map<String, String> environment) {
        List<ImportedCatalog> found = new ArrayList<>();
        root.entries().entrySet().stream()
                .filter(top -> top.getKey().equalsIgnoreCase("catalog"))
                .forEach(top -> top.getValue().entries().forEach((typed, entry) -> {
                    String name = typed.toLowerCase(Locale.ROOT);
                    Map<String, String> given = new LinkedHashMap<>();
                    entry.flattened()
                            .forEach((key, value) -> given.put(spelling(key), String.join(",", value.texts())));
                    overrides(name, environment).forEach((key, value) -> {
                        given.keySet().removeIf(key::equalsIgnoreCase);
                        given.put(key, value);
                    });
                    found.add(convert(file, name, given));
                }));
        return found;
    }

    /** PyIceberg ignores the case of keys. A header keeps its name as it was typed. */
    private static String spelling(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        return lower.startsWith("header.") && !RENAMED.containsKey(lower)
                ? "header." + key.substring("header.".length())
                : lower;
    }

    /** A secret that a variable gives stays a reference to it. */
    private static Map<String, String> overrides(String catalog, Map<String, String> environment) {
        String prefix = "pyiceberg_catalog__" + catalog.replace('-', '_') + "__";
        Map<String, String> properties = new TreeMap<>();
        environment.forEach((variable, value) -> {
            if (variable.toLowerCase(Locale.ROOT).startsWith(prefix)) {
                String key = variable.substring(prefix.length())
                        .toLowerCase(Locale.ROOT)
                        .replace("__", ".")
                        .replace('_', '-');
                properties.put(
                        key, SecretValues.isSecret(key) || key.startsWith("header.") ? "${" + variable + "}" : value);
            }
        });
        return properties;
    }

    private static ImportedCatalog convert(Path file, String name, Map<String, String> given) {
        ForeignSettings settings = new ForeignSettings(given);
        for (String key : settings.remaining()) {
            if (RENAMED.containsKey(key) || SHARED.matcher(key).matches()) {
                settings.carry(key, RENAMED.getOrDefault(key, key));
            }
        }
        Map<String, String> properties = settings.properties();
        settings.take("s3.force-virtual-addressing")
                .ifPresent(virtual ->
                        properties.put("s3.path-style-access", String.valueOf(!Boolean.parseBoolean(virtual))));
        if (given.getOrDefault("auth.type", "").matches("noop|basic|oauth2|google")) {
            properties.put(
                    "rest.auth.type", settings.take("auth.type").orElseThrow().replace("noop", "none"));
        }
        settings.take("auth.oauth2.client_secret")
                .ifPresent(secret -> properties.put(
                        "credential",
                        settings.take("auth.oauth2.client_id")
                                        .map(id -> id + ":")
                                        .orElse("")
                                + secret));
        if (settings.has("adls.account-name") && settings.has("adls.account-key")) {
            settings.carry("adls.account-name", "adls.auth.shared-key.account.name");
            settings.carry("adls.account-key", "adls.auth.shared-key.account.key");
        } else if (settings.has("adls.sas-token")) {
            settings.take("adls.account-name")
                    .ifPresent(account ->
                            settings.carry("adls.sas-token", "adls.sas-token." + account + ".dfs.core.windows.net"));
        }
        properties.computeIfPresent("ssl.cabundle", (key, path) -> beside(file, path));
        properties.replace("type", "sql", "jdbc");
        toJdbc(file, properties);
        if (properties.getOrDefault("uri", "").startsWith("http")) {
            // PyIceberg asks for these by default, and Java does not.
            properties.putIfAbsent(Preset.DELEGATION, Preset.VENDED);
        }
        return ImportedCatalog.of(name, settings);
    }

    private static void toJdbc(Path file, Map<String, String> properties) {
        Matcher sqlite = SQLITE.matcher(properties.getOrDefault("uri", ""));
        Matcher postgres = POSTGRES.matcher(properties.getOrDefault("uri", ""));
        if (sqlite.matches()) {
            properties.put("uri", "jdbc:sqlite:" + beside(file, sqlite.group(1)));
        } else if (postgres.matches()) {
            properties.put("uri", "jdbc:postgresql://" + postgres.group(3));
            Optional.ofNullable(postgres.group(1)).ifPresent(user -> properties.put("jdbc.user", decoded(user)));
            Optional.ofNullable(postgres.group(2))
                    .ifPresent(password -> properties.put("jdbc.password", decoded(password)));
        }
    }

    /** As Python decodes: a plus sign and a stray percent sign stay as they are. */
    private static String decoded(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    /** PyIceberg starts a relative path at its working folder, which is most often the one that holds its file. */
    private static String beside(Path file, String path) {
        try {
            Path near = file.toAbsolutePath().resolveSibling(path);
            return (Files.exists(near) || !Files.exists(Path.of(path))
                            ? near
                            : Path.of(path).toAbsolutePath())
                    .normalize()
                    .toString();
        } catch (InvalidPathException foreign) {
            return path;
        }
    }
}
