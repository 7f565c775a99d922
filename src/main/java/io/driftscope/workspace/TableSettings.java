package io.driftscope.workspace;

import io.driftscope.workspace.Setting.Level;
import java.nio.file.Path;
import java.util.List;

/** What a team knows about a table. */
public final class TableSettings implements SettingsSection {
    public static final Setting<List<String>> METRICS = Setting.texts(Level.TABLE, "metrics");
    public static final Setting<List<String>> DIMENSIONS = Setting.texts(Level.TABLE, "dimensions");
    public static final Setting<List<String>> KEY = Setting.texts(Level.TABLE, "key");
    public static final Setting<String> EVENT_TIME = Setting.text(Level.TABLE, "event_time");
    public static final Setting<List<String>> IGNORE = Setting.texts(Level.TABLE, "ignore");
    public static final Setting<Boolean> GOVERNED = Setting.flag(Level.TABLE, "governed");
    public static final Setting<String> JOB_URL = Setting.text(Level.TABLE, "job_url");
    public static final Setting<List<Path>> DBT = new Setting<>(
            Level.TABLE,
            "dbt",
            value -> value.items().stream().map(YamlValue::path).toList(),
            folders -> folders.stream().map(Path::toString).toList());

    @Override
    public List<Setting<?>> settings() {
        return List.of(METRICS, DIMENSIONS, KEY, EVENT_TIME, IGNORE, GOVERNED, JOB_URL, DBT);
    }
}
