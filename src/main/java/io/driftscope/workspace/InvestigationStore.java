package io.driftscope.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.storage.ByteSize;
import io.driftscope.task.Plural;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Keeps each investigation in a JSON file of its own. A file that cannot be understood is reported and left as it is. */
public final class InvestigationStore {
    private static final String ENDING = ".json";

    /** An investigation and its file. */
    public record Saved(Path file, Investigation investigation) {}

    /** The investigations, last changed first, and why any others cannot be opened. */
    public record Listing(List<Saved> saved, List<UserException> problems) {}

    private final Path folder;

    public InvestigationStore(Folders folders) {
        this.folder = folders.data().resolve("investigations");
    }

    /** A name that no other investigation has. Nothing is written yet. */
    public Path newFile() {
        return folder.resolve(UUID.randomUUID() + ENDING);
    }

    public Listing list() {
        List<Saved> saved = new ArrayList<>();
        List<UserException> problems = new ArrayList<>();
        if (!Files.isDirectory(folder)) {
            return new Listing(saved, problems);
        }
        try (Stream<Path> files = Files.list(folder)) {
            Map<Path, Long> times = files.filter(file -> file.toString().endsWith(ENDING))
                    .collect(toMap(file -> file, file -> file.toFile().lastModified()));
            for (Path file : times.keySet().stream()
                    .sorted(Comparator.<Path, Long>comparing(times::get).reversed())
                    .toList()) {
                try {
                    saved.add(new Saved(file, load(file)));
                } catch (UserException unreadable) {
                    problems.add(unreadable);
                }
            }
        } catch (IOException failure) {
            throw UserException.wrap("Cannot list " + folder, "", failure);
        }
        return new Listing(saved, problems);
    }

    /** By its title in any case, or by the path of its file. */
    public Optional<Saved> find(String name) {
        List<Saved> named = list().saved().stream()
                .filter(saved -> saved.investigation().title().strip().equalsIgnoreCase(name.strip()))
                .toList();
        if (named.size() > 1) {
            throw new UserException(
                    Plural.of(named.size(), "investigation") + " have the title \"" + name + "\".",
                    "Name one by its file: "
                            + Spelling.firstOf(named.stream()
                                    .map(saved -> saved.file().toString())
                                    .toList()) + ".");
        }
        return named.stream()
                .findFirst()
                .or(() -> Optional.of(name)
                        .filter(text -> text.endsWith(ENDING) && new File(text).isFile())
                        .map(Path::of)
                        .map(file -> new Saved(file, load(file))));
    }

    public Saved require(String name) {
        return find(name)
                .orElseThrow(() -> new UserException(
                        "There is no investigation \"" + name + "\".",
                        Spelling.advice(
                                name,
                                list().saved().stream()
                                        .map(saved -> saved.investigation().title())
                                        .toList())));
    }

    public Investigation load(Path file) {
        byte[] json = TextFile.read(file).getBytes(UTF_8);
        JsonNode tree = StoredJson.read(file.toString(), json, JsonNode.class);
        StoredJson.requireVersion(file.toString(), tree, Investigation.VERSION);
        if (!tree.has("exhibits")) {
            throw new UserException(file + " is no investigation.", "");
        }
        return StoredJson.read(file.toString(), json, Investigation.class);
    }

    /** Applies the change to what the file holds now, so that the window and the command line keep each other's changes. */
    public synchronized Investigation update(Path file, Investigation ifAbsent, UnaryOperator<Investigation> change) {
        Investigation next = change.apply(Files.exists(file) ? load(file) : ifAbsent);
        byte[] json = StoredJson.write(next);
        if (json.length > TextFile.MAX_BYTES) {
            throw new UserException(
                    "The investigation would be larger than " + ByteSize.format(TextFile.MAX_BYTES)
                            + ", so the last change was not saved.",
                    "Remove a pin, or start another investigation.");
        }
        try {
            AtomicFile.write(file, json);
        } catch (IOException failure) {
            throw UserException.wrap("Cannot save the investigation to " + file, "", failure);
        }
        return next;
    }

    /** The file goes to the folder {@code deleted}, from which it can be taken back. Returns its new place. */
    public synchronized Path delete(Path file) {
        try {
            return Files.move(
                    file,
                    Files.createDirectories(folder.resolve("deleted")).resolve(String.valueOf(file.getFileName())),
                    StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException failure) {
            throw UserException.wrap("Cannot delete " + file, "", failure);
        }
    }
}
