package io.driftscope.workspace;

import io.driftscope.workspace.Setting.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How to reach a catalog, and what holds for all of its tables. */
public final class CatalogSettings implements SettingsSection {
    public static final Setting<Map<String, String>> PROPERTIES =
            new Setting<>(Level.CATALOG, "properties", YamlValue::properties, LinkedHashMap::new);
    public static final Setting<String> CANONICAL_ENGINE = Setting.text(Level.CATALOG, "canonical_engine");
    public static final Setting<Boolean> GOVERNED = Setting.flag(Level.CATALOG, "governed");

    @Override
    public List<Setting<?>> settings() {
        return List.of(PROPERTIES, CANONICAL_ENGINE, GOVERNED);
    }
}
