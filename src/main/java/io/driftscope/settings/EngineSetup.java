package io.driftscope.settings;

import io.driftscope.engine.Engine;
import io.driftscope.engine.EngineProfile;
import io.driftscope.secrets.Secrets;
import io.driftscope.task.Progress;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Adds and removes engines, for the window and the command line alike. Calls block. */
public record EngineSetup(SettingsStore store, Secrets secrets) {
    /** An engine as it was stored, with what its owner should know. */
    public record Saved(EngineProfile engine, List<String> warnings) {}

    /** Tries the engine, and saves it even if it does not answer now. Its version is kept, as some flags depend on it. */
    public Saved save(EngineProfile typed, boolean canonical, Progress progress) {
        Settings before = store.load();
        if (before.catalogNames().contains(typed.checked().name())) {
            throw new UserException(
                    "There is already a catalog named " + typed.name() + ".",
                    "Give the engine another name, as its tables are listed under it.");
        }
        Secrets.Protected stored = secrets.protect(typed.owner(), typed.properties());
        Map<String, String> properties = new LinkedHashMap<>(stored.properties());
        properties.computeIfPresent(
                EngineProfile.DRIVER,
                (key, path) -> path.matches("[~$].*")
                        ? path
                        : Path.of(path).toAbsolutePath().toString());
        List<String> warnings = new ArrayList<>();
        stored.askedEachRun()
                .forEach(key -> warnings.add("There is no keychain here, so " + key
                        + " will be asked for. Set it to ${NAME} to take it from an environment variable."));
        if (typed.canConnect()) {
            try (Engine engine = new Engine(new EngineProfile(typed.name(), typed.dialect(), properties), secrets)) {
                engine.version(progress)
                        .filter(version -> typed.traits().releaseQuery().isPresent())
                        .ifPresent(version -> properties.putIfAbsent(EngineProfile.VERSION, version));
            } catch (UserException failure) {
                warnings.add(String.valueOf(failure.getMessage()));
            }
        }
        EngineProfile engine = new EngineProfile(typed.name(), typed.dialect(), properties);
        store.update(settings -> {
            Settings added = EngineSettings.with(settings, engine);
            return canonical
                    ? EngineSettings.withCanonical(added, Optional.empty(), Optional.of(engine.name()))
                    : added;
        });
        return new Saved(engine, warnings);
    }

    public void remove(String name) {
        Map<String, EngineProfile> engines = EngineSettings.engines(store.load());
        EngineProfile engine = engines.get(name);
        if (engine == null) {
            throw new UserException(
                    "There is no engine named " + name + ".",
                    engines.isEmpty() ? "" : "There are: " + Spelling.firstOf(engines.keySet()) + ".");
        }
        store.update(settings -> EngineSettings.without(settings, name));
        secrets.forget(engine.owner(), engine.properties());
    }
}
