package io.driftscope.settings;

import io.driftscope.file.yaml.YamlEdit;
import io.driftscope.file.yaml.YamlFile;
import io.driftscope.file.yaml.YamlValue;
import io.driftscope.table.OpenTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable copy of the settings file as it was read. {@link SettingsStore#update} makes a new one. */
public final class Settings {
    static final int VERSION = 1;
    public static final String CATALOGS = "catalogs";
    public static final String TABLES = "tables";
    private static final String NEW_FILE =
            "# Driftscope's settings. No secret is kept here, so a team can share the file.\nversion: " + VERSION
                    + "\n";

    /** The top of the file, one catalog or one table. It need not exist yet. */
    public final class Entry {
        private final Setting.Level level;
        private final List<String> path;

        private Entry(Setting.Level level, List<String> path) {
            this.level = level;
            this.path = path;
        }

        public <T> Optional<T> get(Setting<T> setting) {
            Optional<YamlValue> value = Optional.of(root);
            for (String key : pathOf(setting)) {
                value = value.flatMap(map -> map.find(key));
            }
            return value.map(setting.reader());
        }

        public <T> Settings with(Setting<T> setting, T value) {
            return edited(pathOf(setting), setting.writer().apply(value));
        }

        public Settings without(Setting<?> setting) {
            return edited(pathOf(setting), null);
        }

        private List<String> pathOf(Setting<?> setting) {
            if (setting.level() != level) {
                throw new IllegalArgumentException(setting.key() + " is not a setting at the level " + level);
            }
            return Stream.concat(path.stream(), Stream.of(setting.key())).toList();
        }
    }

    private final Path file;
    private final String text;
    private final YamlValue root;

    Settings(Path file, String text) {
        this.file = file;
        this.text = text;
        this.root = YamlFile.parse(file, text);
    }

    public static Settings empty(Path file) {
        return new Settings(file, "");
    }

    public Path file() {
        return file;
    }

    public Entry top() {
        return new Entry(Setting.Level.TOP, List.of());
    }

    public List<String> catalogNames() {
        return List.copyOf(names(CATALOGS));
    }

    public Entry catalog(String name) {
        return new Entry(Setting.Level.CATALOG, List.of(CATALOGS, name));
    }

    /** The entry of the catalog that the table was found in, if any. */
    public Optional<Entry> catalogOf(OpenTable table) {
        return table.catalog().map(this::catalog);
    }

    public Settings withoutCatalog(String name) {
        return edited(List.of(CATALOGS, name), null);
    }

    /** The entry under the table's full name, or else under its folder or URI. This reads no file. */
    public Entry table(OpenTable table) {
        Set<String> keys = names(TABLES);
        String name = table.fullName();
        String location = table.location();
        return table(
                keys.contains(name)
                        ? name
                        : keys.stream()
                                .filter(key -> (table.catalog().isPresent() && key.equalsIgnoreCase(name))
                                        || key.replaceFirst("/+$", "").equals(location)
                                        || root.resolve(key)
                                                .map(Path::toString)
                                                .filter(location::equals)
                                                .isPresent())
                                .findFirst()
                                .orElse(name));
    }

    public Entry table(String key) {
        return new Entry(Setting.Level.TABLE, List.of(TABLES, key));
    }

    /** The keys of the tables that have settings. */
    public List<String> tableKeys() {
        return List.copyOf(names(TABLES));
    }

    /** Whether the team marked the table, or its catalog, as governance-sensitive. */
    public boolean isGoverned(OpenTable table) {
        return table(table).get(TableSettings.GOVERNED).orElse(false)
                || catalogOf(table)
                        .flatMap(catalog -> catalog.get(CatalogSettings.GOVERNED))
                        .orElse(false);
    }

    private Set<String> names(String section) {
        return root.find(section).map(YamlValue::entries).orElse(Map.of()).keySet();
    }

    private Settings edited(List<String> path, @Nullable Object value) {
        if (root.isEmpty() && value == null) {
            return this;
        }
        String base = root.isEmpty() ? (text.isBlank() ? "" : text.stripTrailing() + "\n") + NEW_FILE : text;
        return new Settings(file, YamlEdit.set(file, base, path, value));
    }

    String text() {
        return text;
    }

    public YamlValue root() {
        return root;
    }
}
