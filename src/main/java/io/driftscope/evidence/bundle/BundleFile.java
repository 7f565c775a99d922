package io.driftscope.evidence.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.duckdb.Scratch;
import io.driftscope.evidence.Grid;
import io.driftscope.evidence.page.HtmlPage;
import io.driftscope.evidence.page.Page;
import io.driftscope.storage.ByteSize;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.workspace.StoredJson;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A bundle that has been unpacked into a private folder and hashed. It is untrusted, and nothing that it names is contacted. */
public final class BundleFile implements AutoCloseable {
    private static final int MOST_ENTRIES = 5_000;
    private static final long MOST_BYTES = 4_000_000_000L;
    /** For all but the changed rows, as the rest is read into memory. */
    static final long MOST_DOCUMENT_BYTES = 128_000_000;

    private static final Pattern ESCAPING =
            Pattern.compile("(?s)^([/\\\\]|[A-Za-z]:).*|(.*[/\\\\])?\\.\\.([/\\\\].*)?");

    private final Path path;
    private final Scratch scratch;
    private final Path scratchRoot;
    private final Map<String, Manifest.Entry> entries = new LinkedHashMap<>();
    /** Entries are unpacked under numbers, so that no name from the archive ever becomes a path. */
    private final Map<String, Path> files = new HashMap<>();

    private final List<String> damage = new ArrayList<>();
    private String digest = "";
    private @Nullable Replay replay;

    private BundleFile(Path path, Path scratchRoot) {
        this.path = path;
        this.scratchRoot = scratchRoot;
        this.scratch = Scratch.under(scratchRoot);
    }

    /** The caller closes it. */
    public static BundleFile open(Path path, Path scratchRoot, Progress progress) {
        BundleFile bundle = new BundleFile(path, scratchRoot);
        try {
            bundle.unpack(progress);
            return bundle;
        } catch (IOException failure) {
            bundle.close();
            throw UserException.wrap(
                    "Cannot read " + path + " as a bundle", "A bundle is the zip that Driftscope exported.", failure);
        } catch (RuntimeException failure) {
            bundle.close();
            throw failure;
        }
    }

    static void requireWithinLimits(String name, Collection<Manifest.Entry> entries, String advice) {
        if (entries.size() > MOST_ENTRIES) {
            throw new UserException(
                    name + " is too large: it has more than " + Plural.of(MOST_ENTRIES, "file") + ".", advice);
        }
        for (Manifest.Entry entry : entries) {
            long limit = entry.path().endsWith(Manifest.CHANGES) ? MOST_BYTES : MOST_DOCUMENT_BYTES;
            if (entry.bytes() < 0 || entry.bytes() > limit) {
                throw new UserException(
                        name + " is too large: " + entry.path() + " has more than " + ByteSize.format(limit) + ".",
                        advice);
            }
        }
        if (entries.stream().mapToLong(Manifest.Entry::bytes).sum() > MOST_BYTES) {
            throw new UserException(
                    name + " is too large: it unpacks to more than " + ByteSize.format(MOST_BYTES) + ".", advice);
        }
    }

    private void unpack(Progress progress) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new UserException("There is no file " + path + ".", "");
        }
        requireWithinLimits(
                path.toString(),
                List.of(new Manifest.Entry(Manifest.CHANGES, Math.max(0, Files.size(path) - MOST_DOCUMENT_BYTES), "")),
                "");
        progress.report("Checking the hashes", Progress.UNKNOWN);
        try (ZipFile zip = new ZipFile(path.toFile())) {
            List<? extends ZipEntry> listed =
                    zip.stream().limit(MOST_ENTRIES + 1L).toList();
            requireWithinLimits(
                    path.toString(),
                    listed.stream()
                            .map(entry -> new Manifest.Entry(entry.getName(), entry.getSize(), ""))
                            .toList(),
                    "");
            Set<String> names = new HashSet<>();
            for (ZipEntry entry : listed) {
                if (ESCAPING.matcher(entry.getName()).matches()) {
                    throw new UserException(
                            path + " has an entry that would escape its folder: " + entry.getName() + ".",
                            "Do not unpack it.");
                }
                if (!names.add(entry.getName())) {
                    throw new UserException(
                            path + " has two entries named " + entry.getName() + ".",
                            "Programs would disagree on which counts.");
                }
            }
            if (!names.contains(Manifest.NAME) && !names.contains(Manifest.SUMS)) {
                throw new UserException(path + " is no Driftscope bundle: it has no " + Manifest.NAME + ".", "");
            }
            for (ZipEntry entry : listed) {
                if (!entry.isDirectory() || entry.getSize() > 0) {
                    unpack(zip, entry, progress);
                }
            }
        }
        digest = Hashes.of("", path, progress).sha256();
        header().ifPresent(tree -> StoredJson.requireVersion(path.toString(), tree, Manifest.VERSION));
    }

    private void unpack(ZipFile zip, ZipEntry entry, Progress progress) throws IOException {
        Path file = scratch.folder().resolve(Integer.toString(files.size()));
        files.put(entry.getName(), file);
        try (InputStream in = zip.getInputStream(entry);
                OutputStream out = Files.newOutputStream(file)) {
            Manifest.Entry found = Hashes.copy(entry.getName(), in, out, entry.getSize(), progress);
            if (found.bytes() == entry.getSize()) {
                entries.put(entry.getName(), found);
            } else {
                damage.add(entry.getName() + " is damaged: it is not of the size that the archive declares.");
            }
        } catch (ZipException | EOFException broken) {
            damage.add(entry.getName() + " is damaged, and cannot be unpacked.");
        }
    }

    private Optional<JsonNode> header() {
        try {
            return Optional.of(document(Manifest.NAME, JsonNode.class));
        } catch (UserException foundByItsHash) {
            return Optional.empty();
        }
    }

    /** What differs from the hashes, in sentences. */
    List<String> alterations() {
        if (!damage.isEmpty()) {
            return List.copyOf(damage);
        }
        List<String> missing = Stream.of(Manifest.NAME, Manifest.SUMS)
                .filter(name -> !has(name))
                .map(name -> name + " is missing.")
                .toList();
        if (!missing.isEmpty()) {
            return missing;
        }
        Manifest.Entry own = requireNonNull(entries.get(Manifest.NAME));
        if (!text(Manifest.SUMS).endsWith(Manifest.sums(List.of(own)))) {
            return List.of(Manifest.NAME + " does not have the hash that " + Manifest.SUMS
                    + " gives: one of them was changed.");
        }
        List<Manifest.Entry> listed =
                Stream.concat(manifest().files().stream(), Stream.of(own)).toList();
        List<String> found = new ArrayList<>();
        listed.stream()
                .filter(entry -> !entry.equals(entries.get(entry.path())))
                .forEach(entry -> found.add(entry.path() + (has(entry.path()) ? " was changed." : " is missing.")));
        Set<String> names = listed.stream().map(Manifest.Entry::path).collect(toSet());
        entries.keySet().stream()
                .filter(name -> !names.contains(name) && !name.equals(Manifest.SUMS))
                .forEach(name -> found.add(name + " was added."));
        if (!text(Manifest.SUMS).equals(Manifest.sums(listed))) {
            found.add(Manifest.SUMS + " was changed.");
        }
        return found;
    }

    public Path path() {
        return path;
    }

    /** The SHA-256 of the zip. */
    public String digest() {
        return digest;
    }

    int size() {
        return entries.size();
    }

    boolean has(String name) {
        return entries.containsKey(name);
    }

    Path file(String name) {
        if (!has(name)) {
            throw new UserException("The bundle has no " + name + ".", "");
        }
        return requireNonNull(files.get(name));
    }

    Path newFile() {
        return scratch.folder().resolve(UUID.randomUUID().toString());
    }

    byte[] bytes(String name) {
        try {
            if (Files.size(file(name)) > MOST_DOCUMENT_BYTES) {
                throw new IOException("it is too large");
            }
            return Files.readAllBytes(file(name));
        } catch (IOException failure) {
            throw UserException.wrap("Cannot read " + name, "", failure);
        }
    }

    public String text(String name) {
        return new String(bytes(name), UTF_8);
    }

    <T> T document(String name, Class<T> type) {
        return StoredJson.read(name + " in " + path, bytes(name), type);
    }

    public Manifest manifest() {
        Manifest manifest = document(Manifest.NAME, Manifest.class);
        if (!Manifest.FORMAT.equals(manifest.format())
                || manifest.version() != Manifest.VERSION
                || manifest.comparisons().isEmpty()) {
            throw new UserException(path + " is no Driftscope bundle: its manifest is of another kind.", "");
        }
        return manifest;
    }

    /** The report, as plain text and shapes. The bundle's own HTML is never shown, as a stranger may have written it. */
    public Page report() {
        Page page = document(Manifest.PAGE, Page.class);
        try {
            HtmlPage.render(page);
        } catch (RuntimeException incomplete) {
            throw new UserException("Cannot understand " + Manifest.PAGE + " in " + path + ".", "", incomplete);
        }
        return page;
    }

    synchronized Replay replay() {
        if (replay == null) {
            replay = new Replay(scratchRoot, scratch.folder());
        }
        return replay;
    }

    /** The lines of a comparison's changed rows, of which an update has two. */
    public synchronized long rowCount(Manifest.Part part, Progress progress) {
        return replay().size(file(part.file(Manifest.CHANGES)), progress);
    }

    public synchronized Grid rows(Manifest.Part part, long offset, int size, Progress progress) {
        return replay().page(
                        file(part.file(Manifest.CHANGES)),
                        part.question().question().zone(),
                        offset,
                        size,
                        progress);
    }

    @Override
    public synchronized void close() {
        if (replay != null) {
            replay.close();
        }
        scratch.close();
    }
}
