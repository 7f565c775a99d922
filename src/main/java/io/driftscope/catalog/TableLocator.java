package io.driftscope.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.driftscope.task.Progress;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Opens what the user named: a table's folder, a metadata file, the URI of either, or a name in a warehouse. */
public final class TableLocator {
    private static final int TABLES_SUGGESTED = 3;

    private final Supplier<List<Warehouse>> warehouses;

    public TableLocator(Supplier<List<Warehouse>> warehouses) {
        this.warehouses = warehouses;
    }

    public OpenTable open(String reference) {
        Path path = locate(reference);
        if (!Files.isDirectory(path)) {
            return openMetadataFile(path);
        }
        if (Warehouse.isTable(path)) {
            return openFolder(path, path.resolve("metadata"));
        }
        Path parent = path.getParent();
        if (parent != null && new MetadataFolder(path).holdsMetadata()) {
            return openFolder(path.endsWith("metadata") ? parent : path, path);
        }
        throw notATable(path);
    }

    /** The warehouse that the reference names, if it is a folder that holds tables and is none itself. */
    public Optional<Warehouse> asWarehouse(String reference, Progress progress) {
        Path path = locate(reference);
        if (!Files.isDirectory(path) || Warehouse.isTable(path) || new MetadataFolder(path).holdsMetadata()) {
            return Optional.empty();
        }
        return Optional.of(new Warehouse(Warehouse.nameOf(path), path))
                .filter(warehouse -> !warehouse.tables(1, progress).isEmpty());
    }

    private Path locate(String reference) {
        RecordedPath location = RecordedPath.parse(reference);
        if (reference.isBlank()) {
            throw new UserException("No table was named.", "Give a table's folder or its metadata file.");
        }
        if (!location.isLocal()) {
            // The rest of a URI may hold credentials, so it is not repeated.
            throw new UserException(
                    "Cannot open a " + location.scheme() + ":// location: Driftscope reads local files only.",
                    "Copy the table's folder to this machine and open the copy.");
        }
        try {
            Path path = location.localFile().orElseGet(() -> Path.of(location.path()));
            if (!Files.exists(path) && !location.scheme().isEmpty()) {
                // A URI from a browser or a file manager is percent-encoded, unlike those that Iceberg records.
                path = Path.of(URLDecoder.decode(path.toString().replace("+", "%2B"), StandardCharsets.UTF_8));
            }
            if (!Files.exists(path) && reference.startsWith("~/")) {
                path = Path.of(System.getProperty("user.home"), reference.substring(2));
            }
            return (Files.exists(path) ? path : inWarehouse(reference)).toRealPath();
        } catch (IOException | IllegalArgumentException failure) {
            throw UserException.wrap("Cannot open " + reference, "Check the path.", failure);
        }
    }

    private Path inWarehouse(String reference) {
        for (Warehouse warehouse : warehouses.get()) {
            String prefix = warehouse.name() + ".";
            if ((reference + ".").startsWith(prefix)) {
                List<String> names = reference.length() < prefix.length()
                        ? List.of()
                        : List.of(reference.substring(prefix.length()).split("\\.", -1));
                return warehouse.find(names).orElseThrow(() -> unknownTable(reference, warehouse));
            }
        }
        throw new UserException(
                "There is no file or folder " + reference + ".",
                "Give a table's folder, its metadata file, or catalog.namespace.table for a warehouse"
                        + " that you opened in the window.");
    }

    private static UserException unknownTable(String reference, Warehouse warehouse) {
        List<String> known = warehouse.tables(1_000, Progress.silent()).stream()
                .map(table -> String.join(".", warehouse.namesOf(table)))
                .toList();
        return new UserException(
                "The catalog " + warehouse.name() + " has no table " + reference + ".",
                Spelling.nearest(reference, known)
                        .map(nearest -> "Did you mean " + nearest + "?")
                        .orElse("It has: " + Spelling.firstOf(known) + "."));
    }

    private OpenTable openFolder(Path table, Path metadataFolder) {
        MetadataFolder.Choice choice = new MetadataFolder(metadataFolder).choose();
        return table(table, table, choice.current(), choice.rival());
    }

    private OpenTable openMetadataFile(Path path) {
        MetadataFile file = MetadataFile.read(path);
        Path beside = requireNonNull(path.getParent());
        Path above = beside.getParent();
        // A metadata file that was copied out alone still describes the table where it was written.
        Path table = beside.endsWith("metadata") && above != null
                ? above
                : RecordedPath.parse(file.metadata().location())
                        .localFile()
                        .flatMap(PathMapping::existing)
                        .orElse(beside);
        return table(table, path, file, Optional.empty());
    }

    private OpenTable table(Path folder, Path source, MetadataFile file, Optional<String> rival) {
        return new OpenTable(
                Warehouse.nameOf(folder),
                file.path().toString(),
                rival,
                file.metadata(),
                file.nestedDefaults(),
                new PathMapping(folder, file.metadata().location()),
                Origin.of(source.toString(), List.of(), folder.toString()));
    }

    private static UserException notATable(Path folder) {
        String problem = folder + " is not an Iceberg table: it has no metadata folder with a *.metadata.json file.";
        if (Files.isDirectory(folder.resolve("_delta_log"))) {
            return new UserException(problem, "It looks like a Delta Lake table, which Driftscope does not read.");
        }
        List<Path> inside;
        try {
            inside = new Warehouse("", folder).tables(TABLES_SUGGESTED, Progress.silent());
        } catch (UserException tooLargeToSearch) {
            inside = List.of();
        }
        return new UserException(
                problem,
                inside.isEmpty()
                        ? "Open the folder that holds the table's metadata and data folders."
                        : "It holds tables, such as "
                                + inside.stream().map(Path::toString).collect(joining(", ")) + ". Name one of them.");
    }
}
