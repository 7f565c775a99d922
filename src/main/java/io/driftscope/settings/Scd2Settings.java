package io.driftscope.settings;

import io.driftscope.duckdb.TimeZones;
import io.driftscope.file.yaml.YamlValue;
import io.driftscope.table.EndConventions;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Scd2Mapping;
import io.driftscope.table.Scd2Mapping.Role;
import io.driftscope.table.Scd2Setup;
import io.driftscope.task.UserException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a history (SCD-2) table is read, in the settings file and in check files alike. */
public final class Scd2Settings implements SettingsSection {
    public static final Setting<Scd2Setup> HISTORY =
            new Setting<>(Setting.Level.TABLE, "history", Scd2Settings::read, Scd2Settings::write);

    private static final List<String> NAMES = Stream.concat(
                    Stream.of(Role.values()).map(Scd2Settings::nameOf),
                    Stream.of(
                            "key",
                            "bookkeeping",
                            "open_value",
                            "ends_early_by",
                            "data_time_zone",
                            "updated_at",
                            "tracked",
                            "source",
                            "source_columns"))
            .toList();

    @Override
    public List<Setting<?>> settings() {
        return List.of(HISTORY);
    }

    public static Scd2Setup of(Settings settings, OpenTable table) {
        return settings.table(table).get(HISTORY).orElse(Scd2Setup.NONE);
    }

    public static Scd2Setup read(YamlValue entry) {
        entry.allowing(NAMES);
        Map<Role, String> columns = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            entry.find(nameOf(role)).ifPresent(name -> columns.put(role, name.text()));
        }
        Function<String, List<String>> texts =
                name -> entry.find(name).map(YamlValue::texts).orElse(List.of());
        return new Scd2Setup(
                new Scd2Mapping(
                        texts.apply("key"),
                        Map.copyOf(columns),
                        texts.apply("bookkeeping"),
                        parsed(entry, "open_value", EndConventions::marker),
                        parsed(entry, "ends_early_by", EndConventions::step),
                        parsed(entry, "data_time_zone", TimeZones::parse)),
                entry.find("updated_at").map(YamlValue::text),
                texts.apply("tracked"),
                entry.find("source").map(Scd2Settings::reference),
                entry.find("source_columns").map(Scd2Settings::names).orElse(Map.of()));
    }

    /** The file maps the other table's names to this one's, as {@code --map} does; the result is the inverse. */
    public static Map<String, String> names(YamlValue pairs) {
        Map<String, String> names = new LinkedHashMap<>();
        pairs.entries().forEach((other, own) -> {
            if (names.put(own.text(), other) != null) {
                throw own.problem("Two columns are mapped to " + own.text() + ".", "Map each column once.");
            }
        });
        return names;
    }

    /** A path starts at the file's own folder; a name in a catalog, or a URI, stays as it is. */
    private static String reference(YamlValue table) {
        String text = table.text();
        return (text.contains("/") && !text.contains(":")) ? table.path().toString() : text;
    }

    private static <T> Optional<T> parsed(YamlValue entry, String name, Function<String, T> parser) {
        return entry.find(name).map(value -> {
            String text = value.text();
            try {
                return parser.apply(text);
            } catch (UserException refused) {
                throw value.problem(refused.problem(), refused.advice());
            }
        });
    }

    public static Map<String, Object> write(Scd2Setup setup) {
        Scd2Mapping mapping = setup.mapping();
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("key", mapping.key());
        new TreeMap<>(mapping.columns()).forEach((role, name) -> entry.put(nameOf(role), name));
        entry.put("bookkeeping", mapping.bookkeeping());
        mapping.openMarker().ifPresent(marker -> entry.put("open_value", marker.toString()));
        mapping.endsEarlyBy().ifPresent(step -> entry.put("ends_early_by", EndConventions.text(step)));
        mapping.zone().ifPresent(zone -> entry.put("data_time_zone", zone.getId()));
        setup.changeTime().ifPresent(name -> entry.put("updated_at", name));
        entry.put("tracked", setup.tracked());
        setup.source().ifPresent(source -> entry.put("source", source));
        if (!setup.sourceNames().isEmpty()) {
            entry.put(
                    "source_columns",
                    setup.sourceNames().entrySet().stream()
                            .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey)));
        }
        entry.values().removeIf(List.of()::equals);
        return entry;
    }

    /** Plain {@code updated_at} is the source's column, as in dbt's own settings. */
    private static String nameOf(Role role) {
        return role == Role.UPDATED_AT ? role.dbtName() : role.id();
    }
}
