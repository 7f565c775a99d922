package io.driftscope.catalog;

import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks a table's current metadata file, where no catalog says which it is. */
final class MetadataFolder {
    private static final Pattern NAME = Pattern.compile("[^.].*\\.metadata\\.json(\\.gz)?");
    private static final Pattern VERSION = Pattern.compile("^v?(\\d{1,18})(?:\\.(\\d{1,9}))?(?=[.-]|$)");
    private static final int MAX_RIVALS_READ = 25;

    /** @param rival another file that could be the current one */
    record Choice(MetadataFile current, Optional<String> rival) {}

    private record Candidate(Path path, long version, int minor) {
        static Candidate of(Path path) {
            Matcher number = VERSION.matcher(path.getFileName().toString());
            return number.find()
                    ? new Candidate(
                            path,
                            Long.parseLong(number.group(1)),
                            number.group(2) == null ? 0 : Integer.parseInt(number.group(2)))
                    : new Candidate(path, -1, 0);
        }
    }

    private static final Comparator<Candidate> BY_VERSION =
            Comparator.comparingLong(Candidate::version).thenComparingInt(Candidate::minor);

    private final Path folder;

    MetadataFolder(Path folder) {
        this.folder = folder;
    }

    boolean holdsMetadata() {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.anyMatch(MetadataFolder::isMetadataFile);
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    Choice choose() {
        List<MetadataFile> heads = heads();
        String hint = hint();
        Comparator<MetadataFile> byVersion = Comparator.comparing(file -> Candidate.of(file.path()), BY_VERSION);
        Comparator<MetadataFile> byTime =
                Comparator.comparingLong(file -> file.metadata().lastUpdatedMillis());
        Comparator<MetadataFile> byHint = Comparator.comparing(
                file -> file.name().equals(hint) || file.name().startsWith(hint + "."));
        boolean oneTable =
                heads.stream().map(file -> file.metadata().uuid()).distinct().count() == 1;
        // A table made again in the same place starts its numbers again, so only the time tells which is alive.
        MetadataFile current = Collections.max(
                heads, oneTable ? byVersion.thenComparing(byHint).thenComparing(byTime) : byTime);
        Optional<String> rival = heads.stream()
                .filter(file -> !file.path().equals(current.path()))
                .filter(file -> byVersion.compare(file, current) == 0
                        || !Objects.equals(
                                file.metadata().uuid(), current.metadata().uuid()))
                .map(MetadataFile::name)
                .findFirst();
        return new Choice(current, rival);
    }

    /** The files that no other lists as a predecessor. A number that is unique and has a successor is none. */
    private List<MetadataFile> heads() {
        List<Candidate> newestFirst = list();
        Map<Long, Long> filesPerVersion =
                newestFirst.stream().collect(Collectors.groupingBy(Candidate::version, Collectors.counting()));
        List<MetadataFile> read = new ArrayList<>();
        Set<String> superseded = new HashSet<>();
        for (Candidate candidate : newestFirst) {
            boolean midChain = filesPerVersion.getOrDefault(candidate.version(), 0L) == 1
                    && filesPerVersion.containsKey(candidate.version() + 1);
            if (midChain || superseded.contains(candidate.path().getFileName().toString())) {
                continue;
            }
            try {
                MetadataFile file = MetadataFile.read(candidate.path());
                read.add(file);
                file.predecessors().stream()
                        .filter(name -> !name.equals(file.name()))
                        .forEach(superseded::add);
            } catch (UserException unreadable) {
                // Old stubs do no harm, but passing over a damaged newest file would show a stale table.
                if (read.isEmpty()) {
                    throw unreadable;
                }
            }
            if (read.size() == MAX_RIVALS_READ) {
                break;
            }
        }
        List<MetadataFile> heads =
                read.stream().filter(file -> !superseded.contains(file.name())).toList();
        return heads.isEmpty() ? read : heads;
    }

    private List<Candidate> list() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(MetadataFolder::isMetadataFile)
                    .sorted()
                    .map(Candidate::of)
                    .sorted(BY_VERSION.reversed())
                    .toList();
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    /** The hint is often stale, so it only breaks ties. */
    private String hint() {
        for (String name : List.of("version-hint.text", "version-hint.txt")) {
            try (InputStream in = Files.newInputStream(folder.resolve(name))) {
                return new String(in.readNBytes(1024), StandardCharsets.UTF_8)
                        .replace("\uFEFF", "")
                        .strip();
            } catch (IOException absent) {
                // Most catalogs write no hint.
            }
        }
        return "";
    }

    private static boolean isMetadataFile(Path file) {
        return NAME.matcher(file.getFileName().toString()).matches();
    }

    private UserException unreadable(IOException failure) {
        return UserException.wrap("Cannot list " + folder, "Check the folder's permissions.", failure);
    }
}
