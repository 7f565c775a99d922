package io.driftscope.store;

import static java.util.stream.Collectors.toSet;

import io.driftscope.analysis.RelatedTables;
import io.driftscope.table.OpenTable;
import java.io.File;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A table that was swapped for a new one, or that looks as if it is at every run, and what is left of its earlier self.
 *
 * @param certain whether it was seen with another UUID before
 */
public record Rebuild(boolean certain, List<OpenTable> predecessors) {
    public static final String ADVICE =
            "To keep its history, set on_table_exists='replace' in dbt-trino, or use materialized='incremental' in dbt-athena. A check with a baseline survives rebuilds too.";

    private static final List<String> BACKUP_ENDINGS = List.of("__dbt_backup", "__bkp", "__ha", "_backup");
    private static final int FILES_TRIED = 8;

    /** Empty for a table that has a history and is the one that was seen last. */
    public static Optional<Rebuild> of(
            OpenTable table, Optional<UiState.Identity> before, Function<String, OpenTable> tables) {
        Optional<UiState.Identity> other =
                before.filter(seen -> !seen.uuid().equals(table.metadata().uuid()));
        if (other.isEmpty() && table.metadata().snapshots().size() > 1) {
            return Optional.empty();
        }
        RelatedTables neighbours = new RelatedTables(table, tables);
        Set<String> seen = new HashSet<>(Collections.singleton(table.metadata().uuid()));
        List<OpenTable> found = Stream.concat(
                        Stream.concat(other.map(UiState.Identity::metadata).stream(), strayMetadata(table))
                                .flatMap(file -> neighbours.tryOpen(file).stream()),
                        BACKUP_ENDINGS.stream().flatMap(ending -> neighbours.sibling(table.name() + ending).stream()))
                .filter(old -> old.metadata().currentSnapshot() != null
                        && seen.add(old.metadata().uuid()))
                .toList();
        return other.isPresent() || !found.isEmpty()
                ? Optional.of(new Rebuild(other.isPresent(), found))
                : Optional.empty();
    }

    /** Metadata files in the table's folder that are not of its own past, newest first. */
    private static Stream<String> strayMetadata(OpenTable table) {
        Set<String> own = table.metadata().previousFiles().stream()
                .map(entry -> entry.file().replaceFirst(".*/", ""))
                .collect(toSet());
        return table
                .storage()
                .localFolder()
                .map(folder -> folder.resolve("metadata").toFile().listFiles())
                .stream()
                .flatMap(Stream::of)
                .filter(file -> file.getName().endsWith(".metadata.json")
                        && !own.contains(file.getName())
                        && !file.getName().equals(table.metadataFileName()))
                .sorted(Comparator.comparingLong(File::lastModified).reversed())
                .limit(FILES_TRIED)
                .map(File::toString);
    }

    public String sentence(OpenTable table) {
        return table.name()
                + (certain
                        ? " was replaced by a new table since it was last opened: its UUID is another, and its earlier snapshots are gone."
                        : " has one snapshot, and an earlier table lies beside it: it seems to be replaced at each run.");
    }
}
