package io.driftscope.settings;

import io.driftscope.storage.ByteSize;
import io.driftscope.storage.Downloads;
import java.util.List;

/** The bounds on what is downloaded from object stores. */
public final class DownloadSettings implements SettingsSection {
    public static final Setting<Long> CACHE_SIZE = size("cache_size");
    public static final Setting<Long> ASK_ABOVE = size("ask_before_downloading");

    private static final long USUAL_CACHE_SIZE = 10_000_000_000L;
    private static final long USUAL_ASK_ABOVE = 1_000_000_000L;

    public static Downloads.Limits limits(Settings settings) {
        return new Downloads.Limits(
                settings.top().get(CACHE_SIZE).orElse(USUAL_CACHE_SIZE),
                settings.top().get(ASK_ABOVE).orElse(USUAL_ASK_ABOVE));
    }

    private static Setting<Long> size(String key) {
        return new Setting<>(
                Setting.Level.TOP,
                key,
                value -> ByteSize.parse(value.text())
                        .orElseThrow(() -> value.problem(key + " is not a size.", "Write it as 500 MB or 10 GB.")),
                ByteSize::format);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(CACHE_SIZE, ASK_ABOVE);
    }
}
