package io.driftscope.settings;

import io.driftscope.file.yaml.YamlValue;
import io.driftscope.settings.Setting.Level;
import io.driftscope.table.OpenTable;
import io.driftscope.timeline.TypedDuration;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Who is responsible for a table, and how long each use needs its history. A table's setting overrides its catalog's,
 * which overrides the top level's.
 */
public final class AuditSettings implements SettingsSection {
    private static final List<Level> LEVELS = List.of(Level.TOP, Level.CATALOG, Level.TABLE);

    @Override
    public List<Setting<?>> settings() {
        return LEVELS.stream()
                .<Setting<?>>flatMap(level -> Stream.of(owner(level), escalation(level), windows(level)))
                .toList();
    }

    public static Optional<String> owner(Settings settings, OpenTable table) {
        return declared(settings, table, AuditSettings::owner).reduce((wider, narrower) -> narrower);
    }

    /** Whom to ask, in order. */
    public static List<String> escalation(Settings settings, OpenTable table) {
        return declared(settings, table, AuditSettings::escalation)
                .reduce((wider, narrower) -> narrower)
                .orElse(List.of());
    }

    /** The retention that each use needs, by its name, such as "finance". */
    public static Map<String, Duration> windows(Settings settings, OpenTable table) {
        Map<String, Duration> windows = new LinkedHashMap<>();
        declared(settings, table, AuditSettings::windows).forEach(windows::putAll);
        return windows;
    }

    private static <T> Stream<T> declared(Settings settings, OpenTable table, Function<Level, Setting<T>> setting) {
        return Stream.of(
                        settings.top().get(setting.apply(Level.TOP)),
                        settings.catalogOf(table).flatMap(catalog -> catalog.get(setting.apply(Level.CATALOG))),
                        settings.table(table).get(setting.apply(Level.TABLE)))
                .flatMap(Optional::stream);
    }

    private static Setting<String> owner(Level level) {
        return Setting.text(level, "owner");
    }

    private static Setting<List<String>> escalation(Level level) {
        return Setting.texts(level, "escalation");
    }

    private static Setting<Map<String, Duration>> windows(Level level) {
        return new Setting<>(level, "retention", AuditSettings::read, windows -> {
            Map<String, String> texts = new LinkedHashMap<>();
            windows.forEach((use, length) -> texts.put(use, TypedDuration.format(length)));
            return texts;
        });
    }

    private static Map<String, Duration> read(YamlValue value) {
        Map<String, Duration> windows = new LinkedHashMap<>();
        value.entries()
                .forEach((use, length) -> windows.put(
                        use,
                        TypedDuration.parse(length.text())
                                .orElseThrow(() -> length.problem(
                                        "\"" + length.text() + "\" is not a length of time.",
                                        "Write it like 7 days, 18 months or 7 years."))));
        return windows;
    }
}
