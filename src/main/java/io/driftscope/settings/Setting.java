package io.driftscope.settings;

import io.driftscope.file.yaml.YamlValue;
import java.util.List;
import java.util.function.Function;

/**
 * One name in the settings file, and the type of its value. A {@link SettingsSection} makes it known.
 *
 * @param reader also checks the value, whenever the file is loaded
 * @param writer gives text, numbers, booleans, and lists and maps of these
 */
public record Setting<T>(Level level, String key, Function<YamlValue, T> reader, Function<T, Object> writer) {
    /** Where in the file a setting stands. */
    public enum Level {
        TOP,
        CATALOG,
        TABLE
    }

    public static Setting<String> text(Level level, String key) {
        return new Setting<>(level, key, YamlValue::text, text -> text);
    }

    public static Setting<List<String>> texts(Level level, String key) {
        return new Setting<>(level, key, YamlValue::texts, texts -> texts);
    }

    public static Setting<Boolean> flag(Level level, String key) {
        return new Setting<>(level, key, YamlValue::flag, flag -> flag);
    }
}
