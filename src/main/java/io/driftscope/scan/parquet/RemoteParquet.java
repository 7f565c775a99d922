package io.driftscope.scan.parquet;

import static java.util.stream.Collectors.toSet;

import io.driftscope.scan.schema.StoredField;
import io.driftscope.storage.ObjectStore;
import io.driftscope.storage.RemoteCalls;
import io.driftscope.storage.RemoteFiles;
import io.driftscope.storage.RemoteFiles.Extract;
import io.driftscope.storage.RemoteFiles.Piece;
import io.driftscope.table.TableStorage;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.parquet.format.FileMetaData;

/** Downloads the footer and the needed column chunks of a remote Parquet file, or all of an ORC or Avro file. */
public final class RemoteParquet {
    /** A file's footer, and the length of the file. */
    record Tail(long fileLength, FileMetaData footer) {}

    /** A file, and the field ids from the top down to each of its columns that will be read. */
    record Need(ContentFile<?> file, Set<List<Integer>> paths) {
        Need and(Need other) {
            return new Need(
                    file, Stream.concat(paths.stream(), other.paths.stream()).collect(toSet()));
        }

        /** Deletion vectors share their file. */
        long vectorOffset() {
            return file instanceof DeleteFile delete && ContentFileUtil.isDV(delete) ? delete.contentOffset() : 0;
        }
    }

    private static final int MAX_FILES_AHEAD = 1000;
    private static final long MAX_BYTES_AHEAD = 256L << 20;
    private static final int FILES_SAMPLED = 24;
    private static final int LARGEST_GUESS = 256 << 10;

    private final TableStorage storage;
    private final BiFunction<StoredField, ContentFile<?>, StoredField> mapping;
    /** A table's footers are similar in size, so guessing from the last one often saves a request. */
    private volatile int likelyTail = ParquetFooter.TAIL_LENGTH;

    RemoteParquet(TableStorage storage, BiFunction<StoredField, ContentFile<?>, StoredField> mapping) {
        this.storage = storage;
        this.mapping = mapping;
    }

    boolean holds(ContentFile<?> file) {
        return storage.remoteLocation(file.location()).isPresent();
    }

    private RemoteFiles files() {
        return storage.remote().orElseThrow();
    }

    private String location(ContentFile<?> file) {
        return storage.remoteLocation(file.location()).orElseThrow();
    }

    Tail tail(ContentFile<?> file) {
        return guarded(file, () -> {
            ByteBuffer kept = keptTail(file);
            long length = kept.getLong();
            byte[] footer = new byte[kept.remaining()];
            kept.get(footer);
            return new Tail(length, ParquetFooter.parse(footer, 0, footer.length));
        });
    }

    /** The file's length and then, for Parquet, its footer. */
    private ByteBuffer keptTail(ContentFile<?> file) {
        String location = location(file);
        return ByteBuffer.wrap(files().kept(
                        location,
                        "tail of " + file.fileSizeInBytes(),
                        () -> guarded(file, () -> {
                            boolean parquet = file.format() == FileFormat.PARQUET;
                            ObjectStore.Tail end = files().tail(location, parquet ? likelyTail : 1);
                            long length = end.length();
                            byte[] footer = parquet ? downloadFooter(location, length, end.bytes()) : new byte[0];
                            return ByteBuffer.allocate(Long.BYTES + footer.length)
                                    .putLong(length)
                                    .put(footer)
                                    .array();
                        })));
    }

    private byte[] downloadFooter(String location, long length, byte[] end) throws IOException {
        int guess = end.length;
        int size = ParquetFooter.sizeFrom(end, length) + ParquetFooter.TAIL_LENGTH;
        likelyTail = Math.min(LARGEST_GUESS, size + (size / 20));
        ByteBuffer whole = ByteBuffer.allocate(size);
        whole.put(files().store().read(location, length - size, Math.max(0, size - guess)));
        whole.put(end, Math.max(0, guess - size), Math.min(size, guess));
        return Arrays.copyOf(whole.array(), size - ParquetFooter.TAIL_LENGTH);
    }

    /**
     * A download that is planned but has not started.
     *
     * @param content absent for a file that comes whole
     */
    record Order(Extract extract, Optional<ParquetFooter> content) {}

    Order order(ContentFile<?> file, Set<List<Integer>> paths, Path target) {
        try {
            if (file.format() != FileFormat.PARQUET) {
                long length = keptTail(file).getLong();
                return new Order(
                        new Extract(location(file), length, List.of(new Piece(0, length, 0)), Files.createFile(target)),
                        Optional.empty());
            }
            Tail tail = tail(file);
            ParquetExtract extract = extract(file, tail, paths);
            extract.writeFrame(target);
            return new Order(
                    new Extract(location(file), tail.fileLength(), extract.pieces(), target),
                    Optional.of(guarded(file, () -> ParquetFooter.of(extract.footer()))));
        } catch (IOException failure) {
            throw RemoteFiles.unwritable(target, failure);
        }
    }

    void fetch(List<Order> orders, Progress progress) {
        files().fetch(orders.stream().map(Order::extract).toList(), progress);
    }

    /** Downloads chunks into the cache in one batch, instead of separately for each side and each delete file. */
    void prefetch(List<Need> needs, Supplier<Path> scratchFiles, Progress progress) {
        Map<String, Need> byFile = new LinkedHashMap<>();
        needs.stream()
                .filter(need -> holds(need.file()))
                .forEach(need -> byFile.merge(need.file().location() + " " + need.vectorOffset(), need, Need::and));
        if (byFile.size() < 2 || byFile.size() > MAX_FILES_AHEAD) {
            return;
        }
        List<Need> distinct = List.copyOf(byFile.values());
        List<Long> missing = RemoteCalls.all(
                distinct,
                this::missingAfterFooter,
                "Reading the footers of " + Plural.of(distinct.size(), "file"),
                progress);
        long total = missing.stream().mapToLong(Long::longValue).sum();
        if (total == 0 || total > MAX_BYTES_AHEAD || !files().canKeep(total)) {
            return;
        }
        List<Path> targets = new ArrayList<>();
        try {
            List<Order> orders = new ArrayList<>();
            for (int index = 0; index < distinct.size(); index++) {
                if (missing.get(index) > 0) {
                    Path target = scratchFiles.get();
                    targets.add(target);
                    orders.add(order(
                            distinct.get(index).file(), distinct.get(index).paths(), target));
                }
            }
            fetch(orders, progress);
        } finally {
            targets.forEach(target -> target.toFile().delete());
        }
    }

    /** A deletion vector is no larger than a footer, and comes with them. */
    private long missingAfterFooter(Need need) {
        if (need.file() instanceof DeleteFile vector && ContentFileUtil.isDV(vector)) {
            vector(storage, vector);
            return 0;
        }
        return missingBytes(need.file(), need.paths());
    }

    public static byte[] vector(TableStorage storage, DeleteFile vector) {
        RemoteFiles files = storage.remote().orElseThrow();
        String location = storage.remoteLocation(vector.location()).orElseThrow();
        return files.kept(
                location,
                "vector at " + vector.contentOffset(),
                () -> files.store()
                        .read(location, vector.contentOffset(), Math.toIntExact(vector.contentSizeInBytes())));
    }

    private ParquetExtract extract(ContentFile<?> file, Tail tail, Set<List<Integer>> paths) {
        return guarded(
                file,
                () -> new ParquetExtract(
                        tail.footer(),
                        tail.fileLength(),
                        mapping.apply(ParquetFooter.of(tail.footer()).root(), file),
                        paths));
    }

    /** Asks before a big download. Its size is estimated from the footers of an even sample of the files. */
    void announce(List<ContentFile<?>> all, Set<List<Integer>> paths, Progress progress) {
        List<ContentFile<?>> remote = all.stream().filter(this::holds).toList();
        long total = remote.stream().mapToLong(ContentFile::fileSizeInBytes).sum();
        if (remote.isEmpty() || files().permits(total, progress)) {
            return;
        }
        int count = Math.min(FILES_SAMPLED, remote.size());
        List<ContentFile<?>> sample = IntStream.range(0, count)
                .<ContentFile<?>>mapToObj(i -> remote.get((int) ((long) i * remote.size() / count)))
                .toList();
        long missing =
                RemoteCalls.all(sample, file -> missingBytes(file, paths), "Estimating the download size", progress)
                        .stream()
                        .mapToLong(Long::longValue)
                        .sum();
        files().announce(
                        Math.round((double) missing
                                * total
                                / Math.max(
                                        1,
                                        sample.stream()
                                                .mapToLong(ContentFile::fileSizeInBytes)
                                                .sum())),
                        progress);
    }

    private long missingBytes(ContentFile<?> file, Set<List<Integer>> paths) {
        long length = keptTail(file).getLong();
        return files().missingBytes(
                        location(file),
                        length,
                        file.format() == FileFormat.PARQUET
                                ? extract(file, tail(file), paths).pieces()
                                : List.of(new Piece(0, length, 0)));
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private <T> T guarded(ContentFile<?> file, Step<T> step) {
        try {
            return step.run();
        } catch (UserException | CancellationException explained) {
            throw explained;
        } catch (IOException | RuntimeException failure) {
            files().distrust();
            throw LocalParquet.damaged(file, location(file), failure);
        }
    }
}
