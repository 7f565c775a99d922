package io.driftscope.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** Commits to {@code vN.metadata.json} and a version hint, replacing the system's times by the test's. */
final class DatedOperations implements TableOperations {
    private static final Pattern TIME = Pattern.compile("(\"(?:timestamp|last-updated)-ms\":)(\\d+)");

    private final FileIO io = new LocalFiles();
    private final Set<Long> issuedTimes = new HashSet<>();
    private final Random ids;
    private Instant nextTime = TestTable.START;
    private TableMetadata current;
    private int version;

    DatedOperations(TableMetadata empty) {
        this.current = empty;
        this.ids = new Random(Path.of(empty.location()).getFileName().toString().hashCode());
        commit(empty, empty);
    }

    Instant nextTime() {
        return nextTime;
    }

    void nextCommitAt(Instant time) {
        nextTime = time;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata updated) {
        long now = nextTime.toEpochMilli();
        issuedTimes.add(now);
        String json = TIME.matcher(TableMetadataParser.toJson(updated))
                .replaceAll(time -> issuedTimes.contains(Long.parseLong(time.group(2))) ? "$0" : time.group(1) + now);
        version++;
        Path file = Path.of(metadataFileLocation("v" + version + ".metadata.json"));
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, json);
            Files.writeString(file.resolveSibling("version-hint.text"), Integer.toString(version));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (updated.snapshots().size() > base.snapshots().size()
                || !Objects.equals(updated.ref("main"), base.ref("main"))) {
            nextTime = nextTime.plus(TestTable.STEP);
        }
        current = TableMetadataParser.fromJson(file.toString(), json);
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
        return ids.nextLong() & Long.MAX_VALUE;
    }
}
