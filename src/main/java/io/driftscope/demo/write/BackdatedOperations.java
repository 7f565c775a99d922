package io.driftscope.demo.write;

import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Supplier;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/**
 * Commits as a Hadoop catalog does, to {@code vN.metadata.json} and a version hint, but dated by the story's clock.
 *
 * <p>The metadata in memory keeps the system's times, because Iceberg checks each new commit against them. Only the
 * files are backdated.
 */
public final class BackdatedOperations implements TableOperations {
    private static final String VERSION_HINT = "version-hint.text";

    private final StagedFileIO io;
    private final Supplier<Instant> storyClock;
    private final SeededIds ids;
    private final MetadataDates dates = new MetadataDates();
    private TableMetadata current;
    private int version;

    /** Creates the table, by writing its first version. */
    BackdatedOperations(TableMetadata empty, StagedFileIO io, Supplier<Instant> storyClock, SeededIds ids) {
        this.io = io;
        this.storyClock = storyClock;
        this.ids = ids;
        this.current = empty;
        commit(empty, empty);
    }

    public static Path versionHintOf(Path table) {
        return table.resolve("metadata").resolve(VERSION_HINT);
    }

    @Override
    public void commit(TableMetadata base, TableMetadata updated) {
        version++;
        String location = metadataFileLocation("v" + version + ".metadata.json");
        io.writeText(location, dates.backdate(TableMetadataParser.toJson(updated), location, storyClock.get()));
        io.writeText(metadataFileLocation(VERSION_HINT), Integer.toString(version));
        // Changes that stayed pending would count as one transaction, whose inner snapshots leave the log.
        current = TableMetadata.buildFrom(updated).discardChanges().build();
    }

    @Override
    public TableMetadata current() {
        return current;
    }

    @Override
    public TableMetadata refresh() {
        return current;
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return current.location() + "/metadata/" + fileName;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(current.location(), current.properties());
    }

    @Override
    public long newSnapshotId() {
        return ids.snapshotId();
    }
}
