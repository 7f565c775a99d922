package io.driftscope.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.file.AtomicFile;
import io.driftscope.file.Folders;
import io.driftscope.file.SaveLock;
import io.driftscope.file.StoredJson;
import io.driftscope.file.TextFile;
import io.driftscope.storage.ByteSize;
import io.driftscope.task.Plural;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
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
    public record Listing(List<Saved> saved, Map<Path, UserException> damaged) {
        public List<UserException> problems() {
            return List.copyOf(damaged.values());
        }

        /** One message that names every damaged file. */
        public Optional<UserException> problem() {
            return damaged.size() < 2
                    ? problems().stream().findFirst()
                    : Optional.of(
                            new UserException(
                                    Plural.of(damaged.size(), "investigation") + " cannot be opened: "
                                            + damaged.keySet().stream()
                                                    .map(Path::toString)
                                                    .collect(joining(", ")) + ".",
                                    "Fix or delete the files. \"driftscope investigation list\" says what is wrong with each."));
        }
    }

    private final Path folder;

    public InvestigationStore(Folders folders) {
        this.folder = folders.investigations();
    }

    /** A name that no other investigation has. Nothing is written yet. */
    public Path newFile() {
        return folder.resolve(UUID.randomUUID() + ENDING);
    }

    public Listing list() {
        List<Saved> saved = new ArrayList<>();
        Map<Path, UserException> problems = new LinkedHashMap<>();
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
                    // One that was deleted a moment ago is not damaged.
                    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                        problems.put(
                                file,
                                new UserException(
                                        unreadable.problem(),
                                        unreadable.advice().isEmpty() ? "Fix or delete the file." : unreadable.advice(),
                                        unreadable));
                    }
                }
            }
        } catch (IOException failure) {
            throw UserException.wrap("Cannot list " + folder, "", failure);
        }
        return new Listing(saved, problems);
    }

    /** By its title in any case, or by the path of its file. Fails if a damaged file has that title. */
    public Optional<Saved> find(String name) {
        return find(name, list());
    }

    private Optional<Saved> find(String name, Listing listing) {
        List<Saved> named = listing.saved().stream()
                .filter(saved -> isTitle(saved.investigation().title(), name))
                .toList();
        if (named.isEmpty()) {
            listing.damaged().forEach((file, problem) -> {
                if (titleOfDamaged(file).filter(title -> isTitle(title, name)).isPresent()) {
                    throw problem;
                }
            });
        }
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
        Listing listing = list();
        return find(name, listing)
                .orElseThrow(() -> listing.damaged().isEmpty()
                        ? new UserException(
                                "There is no investigation \"" + name + "\".",
                                Spelling.advice(
                                        name,
                                        listing.saved().stream()
                                                .map(saved ->
                                                        saved.investigation().title())
                                                .toList()))
                        : new UserException(
                                "No investigation that can be read has the title \"" + name + "\".",
                                listing.problems().stream()
                                        .map(UserException::problem)
                                        .collect(joining(" "))));
    }

    private static boolean isTitle(String title, String name) {
        return title.strip().equalsIgnoreCase(name.strip());
    }

    /** The title comes early in the file, so it usually survives. */
    private static Optional<String> titleOfDamaged(Path file) {
        try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
            json.nextToken();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                json.nextToken();
                if (field.equals("title")) {
                    return Optional.of(json.getText());
                }
                json.skipChildren();
            }
            return Optional.empty();
        } catch (IOException damagedBeforeTheTitle) {
            return Optional.empty();
        }
    }

    public Investigation load(Path file) {
        byte[] json = TextFile.read(file).getBytes(UTF_8);
        JsonNode tree = StoredJson.read(file.toString(), json, JsonNode.class);
        StoredJson.requireVersion(file.toString(), tree, Investigation.VERSION);
        if (!tree.path("exhibits").isArray()) {
            throw new UserException(file + " is not an investigation.", "");
        }
        return StoredJson.read(file.toString(), json, Investigation.class);
    }

    /** Applies the change to what the file holds now, so that the window and the command line keep each other's changes. */
    public Investigation update(Path file, Investigation ifAbsent, UnaryOperator<Investigation> change) {
        return SaveLock.holding(file, () -> save(file, change.apply(Files.exists(file) ? load(file) : ifAbsent)));
    }

    /** The same by title. If several processes start an investigation of one title at once, they get the same one. */
    public Investigation updateOrStart(String title, UnaryOperator<Investigation> change) {
        return SaveLock.holding(
                folder,
                () -> update(
                        find(title).map(Saved::file).orElseGet(this::newFile),
                        Investigation.titled(title.strip()),
                        change));
    }

    private static Investigation save(Path file, Investigation next) throws IOException {
        byte[] json = StoredJson.write(next);
        if (json.length > TextFile.MAX_BYTES) {
            throw new UserException(
                    "The investigation would be larger than " + ByteSize.format(TextFile.MAX_BYTES)
                            + ", so the last change was not saved.",
                    "Remove a pin, or start another investigation.");
        }
        AtomicFile.write(file, json);
        return next;
    }

    /** The file goes to the folder {@code deleted}, from which it can be taken back. Returns its new place. */
    public Path delete(Path file) {
        return SaveLock.holding(file, () -> moveToDeleted(file));
    }

    private Path moveToDeleted(Path file) {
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
