package io.driftscope.scan;

import io.driftscope.table.TableStorage;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;

/** Downloads the manifests of remote versions all at once. Planning reports whatever is wrong with one. */
public final class RemoteManifests {
    private RemoteManifests() {}

    public static void prefetch(List<Version> versions, Progress progress) {
        prefetchLists(versions, progress);
        prefetch(versions, Set.of(), progress);
    }

    static void prefetchLists(List<Version> versions, Progress progress) {
        remote(versions)
                .forEach((storage, snapshots) -> storage.prefetch(
                        snapshots.stream()
                                .flatMap(snapshot -> Stream.ofNullable(snapshot.manifestListLocation()))
                                .toList(),
                        progress));
    }

    static void prefetch(List<Version> versions, Set<ManifestFile> skipped, Progress progress) {
        remote(versions)
                .forEach((storage, snapshots) -> storage.prefetch(
                        snapshots.stream()
                                .flatMap(snapshot -> live(snapshot, storage))
                                .filter(manifest -> !skipped.contains(manifest))
                                .map(ManifestFile::path)
                                .distinct()
                                .toList(),
                        progress));
    }

    private static Map<TableStorage, List<Snapshot>> remote(List<Version> versions) {
        return versions.stream()
                .filter(version -> version.table().storage().remote().isPresent()
                        && version.snapshot()
                                .filter(snapshot -> snapshot.keyId() == null)
                                .isPresent())
                .collect(Collectors.groupingBy(
                        version -> version.table().storage(),
                        Collectors.mapping(version -> version.snapshot().orElseThrow(), Collectors.toList())));
    }

    private static Stream<ManifestFile> live(Snapshot snapshot, TableStorage storage) {
        try {
            return snapshot.allManifests(storage.io()).stream()
                    .filter(manifest -> manifest.hasAddedFiles() || manifest.hasExistingFiles());
        } catch (RuntimeException damaged) {
            return Stream.empty();
        }
    }
}
