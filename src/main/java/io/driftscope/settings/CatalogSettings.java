package io.driftscope.settings;

import static java.util.Objects.requireNonNull;

import io.driftscope.catalog.CatalogConfig;
import io.driftscope.catalog.CatalogType;
import io.driftscope.file.yaml.YamlValue;
import io.driftscope.settings.Setting.Level;
import io.driftscope.task.UserException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** How to reach a catalog, and what holds for all of its tables. */
public final class CatalogSettings implements SettingsSection {
    private static final Pattern VALID_NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_-]{0,99}");
    public static final Setting<Map<String, String>> PROPERTIES =
            new Setting<>(Level.CATALOG, "properties", CatalogSettings::properties, LinkedHashMap::new);
    public static final Setting<String> CANONICAL_ENGINE = Setting.text(Level.CATALOG, "canonical_engine");
    public static final Setting<Boolean> GOVERNED = Setting.flag(Level.CATALOG, "governed");

    public static final Setting<Duration> TIMEOUT =
            new Setting<>(Level.CATALOG, "timeout_seconds", CatalogSettings::timeout, Duration::toSeconds);

    private static final long MAX_TIMEOUT_SECONDS = 3600;

    /** The catalogs that say how to reach them. An entry without properties only adds settings to an opened folder. */
    public static List<CatalogConfig> configs(Settings settings) {
        return settings.catalogNames().stream()
                .flatMap(name -> settings
                        .catalog(name)
                        .get(PROPERTIES)
                        .filter(properties -> !properties.isEmpty())
                        .map(properties -> config(settings, name, properties))
                        .stream())
                .toList();
    }

    public static CatalogConfig config(Settings settings, String name, Map<String, String> properties) {
        return new CatalogConfig(
                name,
                properties,
                requireNonNull(settings.file().toAbsolutePath().getParent()),
                settings.catalog(name).get(TIMEOUT).orElse(CatalogConfig.USUAL_TIMEOUT));
    }

    private static Map<String, String> properties(YamlValue value) {
        Map<String, String> properties = value.properties();
        try {
            if (!properties.isEmpty()) {
                CatalogType.of(properties);
            }
            return properties;
        } catch (UserException unusable) {
            throw value.problem(unusable.problem(), unusable.advice());
        }
    }

    private static Duration timeout(YamlValue value) {
        long seconds = value.wholeNumber();
        if (seconds < 1 || seconds > MAX_TIMEOUT_SECONDS) {
            throw value.problem("timeout_seconds is out of range.", "Give 1 to " + MAX_TIMEOUT_SECONDS + ".");
        }
        return Duration.ofSeconds(seconds);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(PROPERTIES, CANONICAL_ENGINE, GOVERNED, TIMEOUT);
    }

    public static void checkName(String name) {
        if (!VALID_NAME.matcher(name).matches()) {
            throw new UserException(
                    name.isEmpty() ? "The catalog needs a name." : "A catalog cannot be named \"" + name + "\".",
                    "Use up to 100 letters, digits, _ and -. It is the first part of each table's name, as in prod.analytics.orders.");
        }
    }
}
