package io.driftscope.scan;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFile.PartitionFieldSummary;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;

/** What a snapshot's manifest list tells, before any manifest is opened. Manifests without a live file are left out. */
record Manifests(List<ManifestFile> data, List<ManifestFile> deletes) {
    static final Manifests NONE = new Manifests(List.of(), List.of());

    /** Above this, comparing the partitions of each pair of manifests would cost more than it saves. */
    private static final int MAX_DELETES_SIFTED = 100;

    private static final Set<Type.TypeID> PLAINLY_ORDERED =
            Set.of(Type.TypeID.INTEGER, Type.TypeID.LONG, Type.TypeID.DATE, Type.TypeID.STRING);

    static Manifests of(Snapshot snapshot, FileIO io) throws IOException {
        WholeManifests.requireList(snapshot, io);
        return new Manifests(live(snapshot.dataManifests(io)), live(snapshot.deleteManifests(io)));
    }

    private static List<ManifestFile> live(List<ManifestFile> manifests) {
        return manifests.stream()
                .filter(manifest -> manifest.hasAddedFiles() || manifest.hasExistingFiles())
                .toList();
    }

    /** The delete manifests that may apply to a data manifest's files, judging by their age and their partitions. */
    List<ManifestFile> deletesFor(ManifestFile manifest, Map<Integer, PartitionSpec> specs) {
        return deletes.stream()
                .filter(delete -> delete.sequenceNumber() >= manifest.minSequenceNumber())
                .filter(delete -> deletes.size() > MAX_DELETES_SIFTED || mayMeet(delete, manifest, specs))
                .toList();
    }

    /** The data manifests that give the same slices in both snapshots, and that say how many those are. */
    Set<ManifestFile> sharedWith(Manifests other, Map<Integer, PartitionSpec> specs) {
        Set<ManifestFile> shared = new HashSet<>(data);
        Set<ManifestFile> others = new HashSet<>(other.data);
        if (shared.size() < data.size() || others.size() < other.data.size()) {
            return Set.of();
        }
        Set<ManifestFile> commonDeletes = new HashSet<>(deletes);
        commonDeletes.retainAll(new HashSet<>(other.deletes));
        List<ManifestFile> differing = Stream.concat(deletes.stream(), other.deletes.stream())
                .filter(delete -> !commonDeletes.contains(delete))
                .toList();
        shared.removeIf(manifest -> !others.contains(manifest)
                || manifest.addedFilesCount() == null
                || manifest.existingFilesCount() == null
                || differing.stream().anyMatch(delete -> mayMeet(delete, manifest, specs)));
        return shared;
    }

    private static boolean mayMeet(ManifestFile deletes, ManifestFile data, Map<Integer, PartitionSpec> specs) {
        PartitionSpec spec = specs.get(data.partitionSpecId());
        if (spec == null
                || deletes.partitionSpecId() != data.partitionSpecId()
                || !summarises(deletes, spec)
                || !summarises(data, spec)) {
            return true;
        }
        return IntStream.range(0, spec.fields().size())
                .allMatch(field -> mayMeet(
                        spec.partitionType().fields().get(field).type(),
                        deletes.partitions().get(field),
                        data.partitions().get(field)));
    }

    private static boolean summarises(ManifestFile manifest, PartitionSpec spec) {
        return manifest.partitions() != null
                && manifest.partitions().size() == spec.fields().size();
    }

    private static boolean mayMeet(Type type, PartitionFieldSummary one, PartitionFieldSummary other) {
        List<Optional<ByteBuffer>> bounds = Stream.of(
                        one.lowerBound(), one.upperBound(), other.lowerBound(), other.upperBound())
                .map(Optional::ofNullable)
                .toList();
        if (!PLAINLY_ORDERED.contains(type.typeId())
                || (one.containsNull() && other.containsNull())
                || bounds.contains(Optional.<ByteBuffer>empty())) {
            return true;
        }
        List<Object> values = bounds.stream()
                .map(bound -> Conversions.<Object>fromByteBuffer(type, bound.orElseThrow()))
                .toList();
        Comparator<Object> order = Comparators.forType(type.asPrimitiveType());
        return order.compare(values.get(0), values.get(3)) <= 0 && order.compare(values.get(2), values.get(1)) <= 0;
    }
}
