package io.driftscope.scan;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.io.FileIO;

/** A snapshot with only some of its manifests, so that Iceberg's planner opens no others. */
final class NarrowedSnapshot implements Snapshot {
    private final transient Snapshot whole;
    private final transient Manifests manifests;

    NarrowedSnapshot(Snapshot whole, Manifests manifests) {
        this.whole = whole;
        this.manifests = manifests;
    }

    @Override
    public List<ManifestFile> allManifests(FileIO io) {
        return Stream.concat(manifests.data().stream(), manifests.deletes().stream())
                .toList();
    }

    @Override
    public List<ManifestFile> dataManifests(FileIO io) {
        return manifests.data();
    }

    @Override
    public List<ManifestFile> deleteManifests(FileIO io) {
        return manifests.deletes();
    }

    @Override
    public long sequenceNumber() {
        return whole.sequenceNumber();
    }

    @Override
    public long snapshotId() {
        return whole.snapshotId();
    }

    @Override
    public Integer schemaId() {
        return whole.schemaId();
    }

    @Override
    public Long parentId() {
        return whole.parentId();
    }

    @Override
    public long timestampMillis() {
        return whole.timestampMillis();
    }

    @Override
    public String operation() {
        return whole.operation();
    }

    @Override
    public Map<String, String> summary() {
        return whole.summary();
    }

    @Override
    public String manifestListLocation() {
        return whole.manifestListLocation();
    }

    @Override
    @SuppressWarnings("deprecation")
    public Iterable<DataFile> addedDataFiles(FileIO io) {
        return whole.addedDataFiles(io);
    }

    @Override
    @SuppressWarnings("deprecation")
    public Iterable<DataFile> removedDataFiles(FileIO io) {
        return whole.removedDataFiles(io);
    }
}
