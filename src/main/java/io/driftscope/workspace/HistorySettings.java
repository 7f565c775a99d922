package io.driftscope.workspace;

import io.driftscope.catalog.EndConventions;
import io.driftscope.catalog.HistoryMapping;
import io.driftscope.catalog.HistoryMapping.Role;
import io.driftscope.catalog.HistorySetup;
import io.driftscope.catalog.OpenTable;
import io.driftscope.duckdb.TimeZones;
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
public final class HistorySettings implements SettingsSection {
    public static final Setting<HistorySetup> HISTORY =
            new Setting<>(Setting.Level.TABLE, "history", HistorySettings::read, HistorySettings::write);

    private static final List<String> NAMES = Stream.concat(
                    Stream.of(Role.values()).map(HistorySettings::nameOf),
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

    public static HistorySetup of(Settings settings, OpenTable table) {
        return settings.table(table).get(HISTORY).orElse(HistorySetup.NONE);
    }

    public static HistorySetup read(YamlValue entry) {
        entry.allowing(NAMES);
        Map<Role, String> columns = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            entry.find(nameOf(role)).ifPresent(name -> columns.put(role, name.text()));
        }
        Function<String, List<String>> texts =
                name -> entry.find(name).map(YamlValue::texts).orElse(List.of());
        return new HistorySetup(
                new HistoryMapping(
                        texts.apply("key"),
                        Map.copyOf(columns),
                        texts.apply("bookkeeping"),
                        parsed(entry, "open_value", EndConventions::marker),
                        parsed(entry, "ends_early_by", EndConventions::step),
                        parsed(entry, "data_time_zone", TimeZones::parse)),
                entry.find("updated_at").map(YamlValue::text),
                texts.apply("tracked"),
                entry.find("source").map(HistorySettings::reference),
                entry.find("source_columns").map(HistorySettings::names).orElse(Map.of()));
    }

    /** The file maps the other table's names to this one's, as {@code --map} does; the result goes the other way. */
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

    public static Map<String, Object> write(HistorySetup setup) {
        HistoryMapping mapping = setup.mapping();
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
