package io.driftscope.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.scan.Inventory;
import io.driftscope.scan.Inventory.StoredFile;
import io.driftscope.table.Comparison;
import io.driftscope.task.Plural;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that only A or only B has. It comes from manifests alone. */
public record FileDiff(
        Inventory a,
        Inventory b,
        List<StoredFile> removed,
        List<StoredFile> added,
        List<Partition> partitions,
        List<String> notes) {
    private static final long SMALL_FILE_BYTES = 8L << 20;
    private static final int SMALL_FILES_PER_PARTITION = 10;
    private static final int MANY_DELETE_FILES = 10;
    private static final double HEAVY_DELETE_SHARE = 0.1;

    /** The rows of data files are before deletes; those of delete files are the deletes. */
    public record Tally(long dataFiles, long rows, long deleteFiles, long deletes, long bytes) {
        public static Tally of(List<StoredFile> files) {
            Map<Boolean, LongSummaryStatistics> byKind = files.stream()
                    .collect(Collectors.partitioningBy(
                            file -> file.content() == Inventory.Content.DATA,
                            Collectors.summarizingLong(StoredFile::rows)));
            LongSummaryStatistics data = requireNonNull(byKind.get(true));
            LongSummaryStatistics deletes = requireNonNull(byKind.get(false));
            return new Tally(
                    data.getCount(),
                    data.getSum(),
                    deletes.getCount(),
                    deletes.getSum(),
                    files.stream().mapToLong(StoredFile::bytes).sum());
        }
    }

    public record Partition(String name, List<StoredFile> removed, List<StoredFile> added) {}

    public static FileDiff of(RowAccess access, Comparison comparison) {
        Inventory a = Inventory.of(comparison.a(), access.slices(comparison.a()));
        Inventory b = Inventory.of(comparison.b(), access.slices(comparison.b()));
        List<StoredFile> removed = comparison.isAcrossTables() ? a.files() : only(a, b);
        List<StoredFile> added = comparison.isAcrossTables() ? b.files() : only(b, a);
        Map<String, List<StoredFile>> out = byPartition(removed);
        Map<String, List<StoredFile>> in = byPartition(added);
        List<Partition> partitions = Stream.concat(out.keySet().stream(), in.keySet().stream())
                .distinct()
                .sorted(Comparator.reverseOrder())
                .map(name -> new Partition(name, out.getOrDefault(name, List.of()), in.getOrDefault(name, List.of())))
                .toList();
        return new FileDiff(a, b, removed, added, partitions, notes(b));
    }

    /** Whether data files were replaced, which may or may not have changed their rows. */
    public boolean hasRewrite() {
        return Tally.of(removed).dataFiles() > 0 && Tally.of(added).dataFiles() > 0;
    }

    private static List<StoredFile> only(Inventory side, Inventory other) {
        Set<String> elsewhere = other.files().stream().map(StoredFile::identity).collect(toSet());
        return side.files().stream()
                .filter(file -> !elsewhere.contains(file.identity()))
                .toList();
    }

    private static Map<String, List<StoredFile>> byPartition(List<StoredFile> files) {
        return files.stream().collect(groupingBy(StoredFile::partition));
    }

    private static List<String> notes(Inventory b) {
        List<String> notes = new ArrayList<>();
        LongSummaryStatistics crowded = byPartition(b.files()).values().stream()
                .mapToLong(files -> files.stream()
                        .filter(file -> file.content() == Inventory.Content.DATA && file.bytes() < SMALL_FILE_BYTES)
                        .count())
                .filter(small -> small >= SMALL_FILES_PER_PARTITION)
                .summaryStatistics();
        if (crowded.getCount() > 0) {
            notes.add("Small files: B has " + Plural.of(crowded.getSum(), "data file") + " under 8 MB in "
                    + Plural.of(crowded.getCount(), "crowded partition")
                    + ". A compaction would speed up every reader.");
        }
        Tally all = Tally.of(b.files());
        if ((all.deleteFiles() >= MANY_DELETE_FILES && all.deleteFiles() >= all.dataFiles())
                || (all.deletes() > 0 && all.deletes() >= all.rows() * HEAVY_DELETE_SHARE)) {
            notes.add("Piled-up deletes: B applies " + Plural.of(all.deletes(), "delete") + " from "
                    + Plural.of(all.deleteFiles(), "file") + " to " + Plural.of(all.rows(), "stored row")
                    + ". Every reader pays for them until the data files are rewritten.");
        }
        return List.copyOf(notes);
    }
}
