package io.driftscope.catalog;

import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder of tables, browsed as a catalog: its subfolders are namespaces. */
public record Warehouse(String name, Path folder) {
    /** A table or a namespace. */
    public record Entry(String name, Path folder, boolean isTable) {}

    private static final int MAX_DEPTH = 8;
    private static final int MAX_FOLDERS_SEARCHED = 50_000;

    public static boolean isTable(Path folder) {
        return new MetadataFolder(folder.resolve("metadata")).holdsMetadata();
    }

    /** The tables and subfolders directly in {@code namespace}, by name. */
    public static List<Entry> list(Path namespace) {
        try (Stream<Path> children = Files.list(namespace)) {
            return children.filter(child -> Files.isDirectory(child) && Files.isReadable(child))
                    .filter(child -> !child.getFileName().toString().startsWith("."))
                    .map(child -> new Entry(nameOf(child), child, isTable(child)))
                    .sorted(Comparator.comparing(Entry::name, String.CASE_INSENSITIVE_ORDER))
                    .toList();
        } catch (IOException failure) {
            throw UserException.wrap(
                    "Cannot list " + namespace, "Check that the folder exists and that you may read it.", failure);
        }
    }

    /** Hive-style warehouses keep a namespace in a folder named {@code <namespace>.db}. */
    public static String nameOf(Path folder) {
        Path last = folder.getFileName();
        return last == null ? folder.toString() : last.toString().replaceFirst("(?<=.)\\.db$", "");
    }

    /** Up to {@code limit} tables, shallowest first. */
    public List<Path> tables(int limit, Progress progress) {
        List<Path> tables = new ArrayList<>();
        Deque<Path> pending = new ArrayDeque<>(List.of(folder));
        int searched = 0;
        while (!pending.isEmpty() && tables.size() < limit) {
            progress.stopIfCancelled();
            for (Entry entry : list(pending.remove())) {
                if (++searched > MAX_FOLDERS_SEARCHED) {
                    throw new UserException(
                            folder + " has more than " + Plural.of(MAX_FOLDERS_SEARCHED, "folder") + " to search.",
                            "Open a folder closer to the tables.");
                }
                if (entry.isTable()) {
                    tables.add(entry.folder());
                } else if (entry.folder().getNameCount() - folder.getNameCount() < MAX_DEPTH) {
                    pending.add(entry.folder());
                }
            }
        }
        return List.copyOf(tables.subList(0, Math.min(limit, tables.size())));
    }

    /** The catalog's name, the namespaces and the table's name. */
    public List<String> namesOf(Path table) {
        List<String> names = new ArrayList<>(List.of(name));
        if (!table.equals(folder)) {
            folder.relativize(table).forEach(part -> names.add(nameOf(part)));
        }
        return names;
    }

    /** The folder that {@code namespace.table} names. */
    Optional<Path> find(List<String> names) {
        Optional<Path> current = Optional.of(folder);
        for (String wanted : names) {
            current = current.flatMap(parent -> list(parent).stream()
                    .filter(entry -> entry.name().equalsIgnoreCase(wanted))
                    .max(Comparator.comparing(entry -> entry.name().equals(wanted)))
                    .map(Entry::folder));
        }
        return current;
    }
}
