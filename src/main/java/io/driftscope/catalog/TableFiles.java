package io.driftscope.catalog;

import io.driftscope.table.OpenTable;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.io.CloseableIterable;

/** Tells which files on this machine belong to an Iceberg table. */
public final class TableFiles {
    private static final Pattern METADATA_FILE = Pattern.compile("(?s)[^.].*\\.metadata\\.json(\\.\\w+)?");
    private static final Pattern MANIFEST_LIST = Pattern.compile("snap-.*\\.avro");
    private static final List<String> PATH_PROPERTIES =
            List.of("write.data.path", "write.metadata.path", "write.object-storage.path", "write.folder-storage.path");

    private TableFiles() {}

    /** The folder of the table that an absolute path is or lies in, whether or not anybody has opened that table. */
    public static Optional<Path> enclosingTable(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent)
                .filter(folder -> holds(folder.resolve("metadata"), METADATA_FILE)
                        // A metadata file that was downloaded alone does not make its folder a table.
                        || (holds(folder, METADATA_FILE) && holds(folder, MANIFEST_LIST)))
                .reduce((inner, outer) -> inner.equals(outer.resolve("metadata")) ? outer : inner);
    }

    private static boolean holds(Path folder, Pattern name) {
        String[] names = folder.toFile().list();
        return names != null && Stream.of(names).anyMatch(name.asMatchPredicate());
    }

    /** The table's folder and metadata file, and the places that its properties send new files to. */
    public static List<Path> placesOf(OpenTable table) {
        return Stream.of(
                        // Either may be a symbolic link to another disk.
                        table.storage().localFolder().stream()
                                .flatMap(folder ->
                                        Stream.of(folder, folder.resolve("data"), folder.resolve("metadata"))),
                        Stream.concat(
                                        Stream.of(table.metadataLocation()),
                                        PATH_PROPERTIES.stream()
                                                .map(table.metadata().properties()::get)
                                                .filter(Objects::nonNull))
                                .flatMap(location -> RecordedPath.parse(location).localFile().stream()))
                .flatMap(places -> places)
                .toList();
    }

    /**
     * Whether a snapshot of a local table has this data or delete file, as after {@code add_files}, which leaves files
     * where they are. It reads the manifests.
     */
    public static boolean lists(OpenTable table, Path file) {
        if (table.storage().localFolder().isEmpty()) {
            return false;
        }
        Set<String> read = new HashSet<>();
        for (Snapshot snapshot : table.metadata().snapshots()) {
            try {
                for (ManifestFile manifest : snapshot.allManifests(table.io())) {
                    if (read.add(manifest.path()) && lists(table, manifest, file)) {
                        return true;
                    }
                }
            } catch (IOException | UncheckedIOException | UserException cleanedUp) {
                // A snapshot without its manifests cannot be read any more, so it needs no file.
            }
        }
        return false;
    }

    private static boolean lists(OpenTable table, ManifestFile manifest, Path file) throws IOException {
        String name = "/" + file.getFileName();
        List<String> columns = List.of("file_path");
        try (CloseableIterable<? extends ContentFile<?>> files = manifest.content() == ManifestContent.DATA
                ? ManifestFiles.read(manifest, table.io(), table.metadata().specsById())
                        .select(columns)
                : ManifestFiles.readDeleteManifest(
                                manifest, table.io(), table.metadata().specsById())
                        .select(columns)) {
            for (ContentFile<?> listed : files) {
                if (listed.location().endsWith(name)
                        && table.storage().find(listed.location()).equals(Optional.of(file))) {
                    return true;
                }
            }
        }
        return false;
    }
}
