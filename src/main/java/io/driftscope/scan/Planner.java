package io.driftscope.scan;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.driftscope.catalog.TableStorage;
import io.driftscope.catalog.Version;
import io.driftscope.storage.RemoteException;
import io.driftscope.storage.RemoteFiles;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.ContentFileUtil;

/** Lists a version's slices with Iceberg's planner, and keeps recent plans, as snapshots never change. */
public final class Planner {
    private static final int MAX_KEPT_FILES = 500_000;

    private record Key(Version version, Set<Integer> statisticsIds) {}

    private final Cache<Key, Plan> plans = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_KEPT_FILES)
            .weigher((Key key, Plan plan) -> plan.slices().stream()
                    .mapToInt(slice -> 1 + slice.deletes().size())
                    .sum())
            .build();

    /**
     * The filter stays out of Iceberg's scan, which would also prune equality deletes by columns outside their key.
     * {@link FileFilter} prunes the data files afterwards.
     *
     * @param statisticsIds the fields whose bounds the slices should carry
     */
    public Plan plan(Version version, Set<Integer> statisticsIds, Progress progress) {
        if (version.snapshot().isEmpty()) {
            return new Plan(List.of(), Set.of());
        }
        return plans.get(new Key(version, statisticsIds), key -> {
            progress.report("Listing files", Progress.UNKNOWN);
            try {
                prefetch(version, progress);
                return read(version, statisticsIds, progress);
            } catch (CancellationException cancelled) {
                throw cancelled;
            } catch (IOException | RuntimeException failure) {
                if (!(UserException.of(failure) instanceof RemoteException)) {
                    version.table().storage().remote().ifPresent(RemoteFiles::distrust);
                }
                throw unplannable(version, failure);
            }
        });
    }

    private static void prefetch(Version version, Progress progress) {
        TableStorage storage = version.table().storage();
        Snapshot snapshot = version.snapshot().orElseThrow();
        if (storage.remote().isPresent() && snapshot.keyId() == null) {
            storage.prefetch(Stream.ofNullable(snapshot.manifestListLocation()).toList(), progress);
            storage.prefetch(
                    snapshot.allManifests(storage.io()).stream()
                            .filter(manifest -> manifest.hasAddedFiles() || manifest.hasExistingFiles())
                            .map(ManifestFile::path)
                            .toList(),
                    progress);
        }
    }

    private static Plan read(Version version, Set<Integer> statisticsIds, Progress progress) throws IOException {
        Snapshot snapshot = version.snapshot().orElseThrow();
        if (snapshot.keyId() != null) {
            throw new UserException(
                    "Snapshot " + version.id() + " is encrypted.", "Driftscope cannot read encrypted tables.");
        }
        Table table = new PinnedTable(version.table(), snapshot);
        List<Slice> slices = new ArrayList<>();
        Map<String, Integer> copies = new HashMap<>();
        try (CloseableIterable<FileScanTask> tasks =
                withStatistics(table, statisticsIds).planFiles()) {
            for (FileScanTask task : tasks) {
                progress.stopIfCancelled();
                DataFile file = task.file();
                PartitionSpec spec = requireNonNull(table.specs().get(file.specId()));
                slices.add(new Slice(file, spec, task.deletes(), copies.merge(file.location(), 1, Integer::sum) - 1));
            }
        }
        // Manifests are read in parallel; a fixed order gives the same batches, and so the same sums, at every run.
        slices.sort(
                Comparator.comparing((Slice slice) -> slice.id().partition()).thenComparing(Slice::path));
        return new Plan(List.copyOf(slices), NearMisses.among(copies.keySet(), namedByDeletes(table, snapshot)));
    }

    private static TableScan withStatistics(Table table, Set<Integer> ids) {
        List<String> names = ids.stream()
                .map(table.schema()::findColumnName)
                .filter(Objects::nonNull)
                .toList();
        return names.isEmpty() ? table.newScan() : table.newScan().includeColumnStats(names);
    }

    private static Set<String> namedByDeletes(Table table, Snapshot snapshot) throws IOException {
        Set<String> named = new HashSet<>();
        for (ManifestFile manifest : snapshot.deleteManifests(table.io())) {
            try (ManifestReader<DeleteFile> deletes =
                    ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
                for (DeleteFile delete : deletes) {
                    Optional.ofNullable(ContentFileUtil.referencedDataFileLocation(delete))
                            .ifPresent(named::add);
                }
            }
        }
        return named;
    }

    private static UserException unplannable(Version version, Exception failure) {
        boolean fixedPartition = version.table().metadata().specs().stream()
                .flatMap(spec -> spec.partitionType().fields().stream())
                .anyMatch(field -> field.type().typeId() == Type.TypeID.FIXED);
        return UserException.wrap(
                "Cannot list the files of snapshot " + version.id(),
                fixedPartition
                        ? "The table is partitioned by a fixed-length binary column, and Iceberg's Java library cannot"
                                + " read such manifests from other writers."
                        : "One of its manifests is damaged or cut short. If the table is a copy, copy it again.",
                failure);
    }
}
