package io.driftscope.scan.parquet;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Cache;
import io.driftscope.duckdb.Sandbox;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.scan.schema.StoredField;
import io.driftscope.storage.RemoteFiles;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;

/** Presents any data or delete file of a table, local or remote, as a Parquet file that DuckDB may read. */
public final class LocalParquet {
    private static final int MAX_KEPT_FOOTERS = 200_000;
    private static final long MAX_COPIED_BYTES = 4L << 30;

    /** Fewer files are opened sooner than other threads wake up. */
    private static final int MIN_FILES_IN_PARALLEL = 64;

    /** A local Parquet file, and its fields with the name mapping applied. */
    public record Source(Path path, StoredField layout) {}

    private record Conversion(String recordedPath, Optional<Set<Integer>> topLevelIds) {
        /** A delete file always comes whole. */
        static Conversion of(ContentFile<?> file, Set<Integer> topLevelIds) {
            return new Conversion(
                    file.location(), Optional.of(topLevelIds).filter(ids -> file.content() == FileContent.DATA));
        }
    }

    private final OpenTable table;
    private final Sandbox sandbox;
    private final MappedLayouts layouts;
    private final RemoteExtracts remote;
    private final Cache<String, Source> originals;
    private final Map<Conversion, Source> converted = new HashMap<>();
    private final Set<String> miscounted = ConcurrentHashMap.newKeySet();
    private final Map<String, Path> located = new ConcurrentHashMap<>();
    private final FooterReader footers = new FooterReader();
    private long convertedBytes;

    public LocalParquet(OpenTable table, Sandbox sandbox) {
        this.table = table;
        this.sandbox = sandbox;
        this.originals = sandbox.caches().newCache(MAX_KEPT_FOOTERS, (location, source) -> 1);
        this.layouts = new MappedLayouts(table);
        this.remote = new RemoteExtracts(table.storage(), layouts, sandbox);
    }

    /** Finds the files that are on this machine, and returns the folders of those that it had not found before. */
    public Set<Path> locate(List<String> recordedPaths) {
        Set<Path> folders = ConcurrentHashMap.newKeySet();
        onAllCores(recordedPaths.stream()
                        .filter(path -> !located.containsKey(path))
                        .toList())
                .forEach(path -> table.storage().find(path).ifPresent(file -> {
                    folders.add(file.getParent());
                    located.put(path, file);
                }));
        return folders;
    }

    private static <T> Stream<T> onAllCores(List<T> files) {
        return files.size() < MIN_FILES_IN_PARALLEL ? files.stream() : files.parallelStream();
    }

    /** One source for each file. That of a remote file has only these columns, and lasts until it is released. */
    public List<Source> open(List<ContentFile<?>> files, Collection<BoundColumn> columns, Progress progress) {
        files.forEach(LocalParquet::requirePlain);
        Set<Integer> topLevelIds = columns.stream().map(BoundColumn::topLevelId).collect(toSet());
        Map<String, ContentFile<?>> wanted = new LinkedHashMap<>();
        files.stream()
                .filter(file -> remote.holds(file) && !converted.containsKey(Conversion.of(file, topLevelIds)))
                .forEach(file -> wanted.put(file.location(), file));
        Map<String, Source> extracts =
                wanted.isEmpty() ? Map.of() : download(List.copyOf(wanted.values()), columns, topLevelIds, progress);

        List<Optional<Source>> ready = onAllCores(files)
                .map(file -> Optional.ofNullable(extracts.get(file.location())).or(() -> tryOriginal(file, progress)))
                .toList();
        return IntStream.range(0, files.size())
                .mapToObj(index -> ready.get(index).orElseGet(() -> openHere(files.get(index), topLevelIds, progress)))
                .toList();
    }

    /** Starts to read the footers of local files, and does not wait for them. */
    public void openAhead(List<ContentFile<?>> files, Progress progress) {
        List<ContentFile<?>> local = files.stream()
                .filter(file -> located.containsKey(file.location()))
                .toList();
        if (local.size() >= MIN_FILES_IN_PARALLEL) {
            ForkJoinPool.commonPool().execute(() -> local.forEach(file -> tryOriginal(file, progress)));
        }
    }

    /** Any thread may call this. A file that fails is opened again in its turn, so the same one is reported at every run. */
    private Optional<Source> tryOriginal(ContentFile<?> file, Progress progress) {
        try {
            return file.format() == FileFormat.PARQUET
                    ? Optional.of(openHere(file, Set.of(), progress))
                    : Optional.empty();
        } catch (UserException | CancellationException failure) {
            return Optional.empty();
        }
    }

    public StoredField layoutOf(DeleteFile file, Progress progress) {
        return remote.layoutOf(file)
                .orElseGet(() -> open(List.of(file), List.of(), progress).get(0).layout());
    }

    /** Where the table's remote files are downloaded ahead of their turn. */
    public RemoteExtracts remote() {
        return remote;
    }

    /** Whether the file was opened, and held another number of rows than its manifest records. */
    public boolean isMiscounted(ContentFile<?> file) {
        return miscounted.contains(file.location());
    }

    /** Removes the extracts of remote files among these. Their chunks stay in the cache. */
    public void release(List<Source> sources) {
        remote.release(sources.stream().map(Source::path).toList());
    }

    /** Drops the converted copies, and extracts that nobody released, once they take too much room. No query may be using them. */
    public void trim() {
        if (convertedBytes + remote.bytesKept() > MAX_COPIED_BYTES) {
            remote.releaseAll();
            converted.values().forEach(source -> source.path().toFile().delete());
            converted.clear();
            convertedBytes = 0;
        }
    }

    /** The extracts of the Parquet files. The others are converted, and so are found among the copies. */
    private Map<String, Source> download(
            List<ContentFile<?>> files, Collection<BoundColumn> columns, Set<Integer> topLevelIds, Progress progress) {
        Map<String, Source> extracts = new HashMap<>();
        remote.download(files, columns, progress, (file, order) -> {
            RemoteFiles.Extract extract = order.extract();
            if (order.content().isPresent()) {
                extracts.put(
                        file.location(),
                        source(file, extract.target(), order.content().get(), true));
            } else {
                Conversion conversion = Conversion.of(file, topLevelIds);
                converted.put(
                        conversion,
                        read(file, extract.target(), extract.location(), conversion.topLevelIds(), progress));
            }
        });
        return extracts;
    }

    private Source openHere(ContentFile<?> file, Set<Integer> topLevelIds, Progress progress) {
        progress.stopIfCancelled();
        return file.format() == FileFormat.PARQUET
                ? originals.get(file.location(), path -> readHere(file, Optional.empty(), progress))
                : converted.computeIfAbsent(
                        Conversion.of(file, topLevelIds), key -> readHere(file, key.topLevelIds(), progress));
    }

    private Source readHere(ContentFile<?> file, Optional<Set<Integer>> topLevelIds, Progress progress) {
        Path original = Objects.requireNonNullElseGet(
                located.get(file.location()), () -> table.storage().resolve(file.location()));
        try {
            return read(file, original, original.toString(), topLevelIds, progress);
        } catch (UserException failure) {
            // If the file has gone since it was found, the storage says so.
            table.storage().resolve(file.location());
            throw failure;
        }
    }

    private Source read(
            ContentFile<?> file, Path original, String shownAs, Optional<Set<Integer>> topLevelIds, Progress progress) {
        try {
            Path path = original;
            boolean idsAreReal = true;
            if (file.format() == FileFormat.ORC || file.format() == FileFormat.AVRO) {
                path = sandbox.newScratchFile(".parquet");
                idsAreReal = ParquetConverter.convert(original, file.format(), topLevelIds, path, progress);
                convertedBytes += Files.size(path);
            }
            ParquetFooter footer = footers.read(path);
            // Avro has no footer, so only the row count reveals a file that was cut between two blocks.
            if (file.format() == FileFormat.AVRO && footer.rowCount() < file.recordCount()) {
                throw new IOException(
                        "it ends after " + footer.rowCount() + " of its " + Plural.of(file.recordCount(), "row"));
            }
            return source(file, path, footer, idsAreReal);
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (IOException | RuntimeException failure) {
            table.storage().remote().ifPresent(RemoteFiles::distrust);
            throw damaged(file, shownAs, failure);
        }
    }

    private Source source(ContentFile<?> file, Path path, ParquetFooter footer, boolean idsAreReal) {
        if (file.recordCount() >= 0 && footer.rowCount() != file.recordCount()) {
            miscounted.add(file.location());
        }
        return new Source(
                path, layouts.of(idsAreReal ? footer.root() : footer.root().withoutIds(), file));
    }

    static void requirePlain(ContentFile<?> file) {
        if (file.keyMetadata() != null && file.keyMetadata().hasRemaining()) {
            throw new UserException(
                    "The " + role(file) + file.location() + " is encrypted.",
                    "Driftscope cannot read encrypted tables.");
        }
    }

    static UserException damaged(ContentFile<?> file, String shownAs, Exception failure) {
        return UserException.wrap(
                "Cannot read the " + role(file) + shownAs,
                "The file is damaged, truncated or was replaced. Restore it, or pick snapshots that do not need it.",
                failure);
    }

    private static String role(ContentFile<?> file) {
        return file.content() == FileContent.DATA ? "data file " : "delete file ";
    }
}
