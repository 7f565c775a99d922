package io.driftscope.dbt.store;

import static java.util.Objects.requireNonNull;

import io.driftscope.dbt.ArtifactKind;
import io.driftscope.dbt.DbtArtifacts;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.io.FileIO;

/** A place that holds dbt's artifacts at any depth. */
public interface ArtifactStore extends Closeable {
    /** The most entries that are looked at in one place. */
    int MAX_ENTRIES = 500_000;

    /** What to call this place in messages. */
    String name();

    /** The files whose names {@code wanted} accepts, as relative paths with forward slashes. */
    List<String> list(Predicate<String> wanted, Progress progress) throws IOException;

    InputStream open(String path) throws IOException;

    @Override
    default void close() throws IOException {}

    /** A folder, a zip file, or one artifact together with those beside it. */
    static ArtifactStore at(Path path) {
        if (Files.isDirectory(path)) {
            return new FolderStore(path, FolderStore.DEEPEST);
        }
        if (!Files.exists(path)) {
            throw new UserException(
                    "There are no dbt artifacts at " + path + ": it does not exist.", DbtArtifacts.ADVICE);
        }
        return ArtifactKind.of(path.getFileName().toString()).isPresent()
                ? new FolderStore(requireNonNull(path.toAbsolutePath().getParent()), 1)
                : new ZipStore(path);
    }

    /** A prefix in a bucket. The caller keeps {@code io}, and closes it. */
    static ArtifactStore at(String uri, FileIO io) {
        return new BucketStore(uri, io);
    }

    /** The folders that by convention hold artifacts, in a table's folder or up to three above it. */
    static List<Path> foldersNear(Path tableFolder) {
        return Stream.iterate(tableFolder.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
                .limit(4)
                .flatMap(folder -> Stream.of(folder.resolve(".dbt-artifacts"), folder.resolve("dbt-artifacts")))
                .filter(Files::isDirectory)
                .toList();
    }
}
