package io.driftscope.workspace;

import dev.dirs.ProjectDirectories;
import java.nio.file.Path;
import java.util.Map;

/** Where Driftscope keeps its own files. */
public record Folders(Path data, Path cache) {
    /** The platform's usual places, or one folder for everything if {@code DRIFTSCOPE_HOME} names it. */
    public static Folders from(Map<String, String> environment) {
        String home = environment.getOrDefault("DRIFTSCOPE_HOME", "");
        if (!home.isBlank()) {
            return under(Path.of(home));
        }
        ProjectDirectories usual = ProjectDirectories.from("io", "driftscope", "Driftscope");
        return new Folders(Path.of(usual.dataDir), Path.of(usual.cacheDir));
    }

    public static Folders under(Path home) {
        Path absolute = home.toAbsolutePath().normalize();
        return new Folders(absolute, absolute.resolve("cache"));
    }

    public Path stateFile() {
        return data.resolve("state.json");
    }

    public Path demo() {
        return data.resolve("demo");
    }

    public Path scratch() {
        return cache.resolve("scratch");
    }
}
