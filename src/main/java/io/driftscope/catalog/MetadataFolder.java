package io.driftscope.catalog;

import io.driftscope.storage.RemoteException;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks a table's current metadata file, where no catalog says which it is. */
final class MetadataFolder {

    private static final Pattern VERSION = Pattern.compile("^v?(\\d{1,18})(?:\\.(\\d{1,9}))?(?=[.-]|$)");
    private static final int MAX_RIVALS_READ = 25;

    /** @param rival another file that could be the current one */
    record Choice(MetadataFile current, Optional<String> rival) {}

    private record Candidate(String name, long version, int minor) {
        static Candidate of(String name) {
            Matcher number = VERSION.matcher(name);
            return number.find()
                    ? new Candidate(
                            name,
                            Long.parseLong(number.group(1)),
                            number.group(2) == null ? 0 : Integer.parseInt(number.group(2)))
                    : new Candidate(name, -1, 0);
        }
    }

    private static final Comparator<Candidate> BY_VERSION =
            Comparator.comparingLong(Candidate::version).thenComparingInt(Candidate::minor);

    /** Reads a small file of the folder, by name. */
    interface SmallFiles {
        byte[] read(String name) throws IOException;
    }

    private final List<String> names;
    private final Function<String, MetadataFile> reader;
    private final SmallFiles smallFiles;

    MetadataFolder(List<String> names, Function<String, MetadataFile> reader, SmallFiles smallFiles) {
        this.names = names;
        this.reader = reader;
        this.smallFiles = smallFiles;
    }

    private static MetadataFolder at(Path folder) {
        return new MetadataFolder(namesIn(folder), name -> MetadataFile.read(folder.resolve(name)), name -> {
            try (InputStream in = Files.newInputStream(folder.resolve(name))) {
                return in.readNBytes(1024);
            }
        });
    }

    /** The older API is much the quicker on a folder of many manifests, but only the newer says why it failed. */
    private static List<String> namesIn(Path folder) {
        String[] names = folder.toFile().list();
        if (names != null) {
            return Arrays.asList(names);
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        } catch (IOException failure) {
            throw unreadable(folder, failure);
        }
    }

    /** Empty if the folder is missing, or holds no metadata file. */
    static Optional<MetadataFolder> find(Path folder) {
        return Optional.of(folder)
                .filter(Files::isDirectory)
                .map(MetadataFolder::at)
                .filter(found -> found.names.stream().anyMatch(MetadataFolder::isMetadataFile));
    }

    static boolean holdsMetadata(Path folder) {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.anyMatch(file -> isMetadataFile(file.getFileName().toString()));
        } catch (IOException failure) {
            throw unreadable(folder, failure);
        }
    }

    Choice choose() {
        List<MetadataFile> heads = heads();
        String hint = heads.size() > 1 ? hint() : "";
        Comparator<MetadataFile> byVersion = Comparator.comparing(file -> Candidate.of(file.name()), BY_VERSION);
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
                .filter(file -> !file.name().equals(current.name()))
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
            if (midChain || superseded.contains(candidate.name())) {
                continue;
            }
            try {
                MetadataFile file = reader.apply(candidate.name());
                read.add(file);
                file.predecessors().stream()
                        .filter(name -> !name.equals(file.name()))
                        .forEach(superseded::add);
            } catch (UserException unreadable) {
                // Old stubs do no harm, but passing over a damaged newest file would show a stale table.
                if (read.isEmpty() || unreadable instanceof RemoteException) {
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
        return names.stream()
                .filter(MetadataFolder::isMetadataFile)
                .sorted()
                .map(Candidate::of)
                .sorted(BY_VERSION.reversed())
                .toList();
    }

    /** The hint is often stale, so it only breaks ties. */
    private String hint() {
        for (String name : List.of("version-hint.text", "version-hint.txt")) {
            try {
                if (names.contains(name)) {
                    return new String(smallFiles.read(name), StandardCharsets.UTF_8)
                            .replace("\uFEFF", "")
                            .strip();
                }
            } catch (IOException unreadable) {
                // The choice can do without it.
            }
        }
        return "";
    }

    static boolean isMetadataFile(String name) {
        return (name.endsWith(".metadata.json") || name.endsWith(".metadata.json.gz")) && !name.startsWith(".");
    }

    private static UserException unreadable(Path folder, IOException failure) {
        return UserException.wrap("Cannot list " + folder, "Check the folder's permissions.", failure);
    }
}
