package io.driftscope.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.driftscope.file.AtomicFile;
import io.driftscope.file.Folders;
import io.driftscope.file.SaveLock;
import io.driftscope.file.TextFile;
import io.driftscope.file.yaml.YamlValue;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code settings.yaml}. A file with a mistake in it is reported by line, and never overwritten. */
public final class SettingsStore {
    private final Supplier<Folders> folders;
    private @Nullable Settings lastRead;

    public SettingsStore(Supplier<Folders> folders) {
        this.folders = folders;
    }

    public Path file() {
        return folders.get().settingsFile();
    }

    /** Gives the same object for as long as the file's text stays the same. */
    public synchronized Settings load() {
        Path file = file();
        // A broken link, or a folder that cannot be read, must not be mistaken for having no settings.
        String text = Files.notExists(file, LinkOption.NOFOLLOW_LINKS) ? "" : TextFile.read(file);
        if (lastRead == null || !lastRead.text().equals(text)) {
            lastRead = checked(new Settings(Files.exists(file) ? real(file) : file, text));
        }
        return lastRead;
    }

    /** Applies the change to what the file holds now, while other Driftscope processes wait. */
    public Settings update(UnaryOperator<Settings> change) {
        return SaveLock.holding(file(), () -> {
            Settings before = load();
            Settings after = checked(change.apply(before));
            if (after.text().equals(before.text())) {
                return before;
            }
            AtomicFile.write(file(), after.text().getBytes(UTF_8));
            return load();
        });
    }

    /** The file, started empty if there is none yet, so that an editor can open it. */
    public Path create() {
        return SaveLock.holding(file(), () -> {
            if (Files.notExists(file(), LinkOption.NOFOLLOW_LINKS)) {
                AtomicFile.write(file(), ("version: " + Settings.VERSION + "\n").getBytes(UTF_8));
            }
            return file();
        });
    }

    /** Relative paths in the file start at its real location, such as a team's repository, and not at a link to it. */
    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException failure) {
            throw UserException.wrap("Cannot read " + file, "", failure);
        }
    }

    private static Settings checked(Settings settings) {
        YamlValue root = settings.root();
        if (root.isEmpty()) {
            return settings;
        }
        root.find("version")
                .filter(version -> version.wholeNumber() != Settings.VERSION)
                .ifPresent(version -> {
                    throw version.problem(
                            "The file is in version " + version.text() + ", and this Driftscope reads version "
                                    + Settings.VERSION + ".",
                            "Update Driftscope.");
                });
        List<Setting<?>> known =
                ServiceLoader.load(SettingsSection.class, SettingsSection.class.getClassLoader()).stream()
                        .flatMap(section -> section.get().settings().stream())
                        .toList();
        check(root, known, Setting.Level.TOP, "version", Settings.CATALOGS, Settings.TABLES);
        if (root.find("version").isEmpty()) {
            throw root.problem(
                    "The file has no version.", "Start it with the line \"version: " + Settings.VERSION + "\".");
        }
        root.find(Settings.CATALOGS)
                .ifPresent(all -> all.entries().values().forEach(entry -> check(entry, known, Setting.Level.CATALOG)));
        root.find(Settings.TABLES)
                .ifPresent(all -> all.entries().values().forEach(entry -> check(entry, known, Setting.Level.TABLE)));
        return settings;
    }

    private static void check(YamlValue entry, List<Setting<?>> known, Setting.Level level, String... otherKeys) {
        List<Setting<?>> settings =
                known.stream().filter(setting -> setting.level() == level).toList();
        entry.allowing(Stream.concat(settings.stream().map(Setting::key), Stream.of(otherKeys))
                .toList());
        for (Setting<?> setting : settings) {
            entry.find(setting.key())
                    .ifPresent(value -> requireNonNull(setting.reader().apply(value)));
        }
    }
}
