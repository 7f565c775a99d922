package io.driftscope.scan.parquet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.driftscope.duckdb.Sandbox;
import io.driftscope.scan.Slice;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.scan.schema.StoredField;
import io.driftscope.storage.RemoteCalls;
import io.driftscope.table.TableStorage;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;

/** Downloads what a query needs of a table's remote files into scratch files, and keeps those until they are released. */
public final class RemoteExtracts {
    private final RemoteParquet remote;
    private final MappedLayouts layouts;
    private final Sandbox sandbox;
    private final Map<Path, Long> sizes = new HashMap<>();

    RemoteExtracts(TableStorage storage, MappedLayouts layouts, Sandbox sandbox) {
        this.remote = new RemoteParquet(storage, layouts::of);
        this.layouts = layouts;
        this.sandbox = sandbox;
    }

    boolean holds(ContentFile<?> file) {
        return remote.holds(file);
    }

    /** Empty unless it is a remote Parquet file, whose footer alone tells. */
    Optional<StoredField> layoutOf(DeleteFile file) {
        if (!isRemoteParquet(file)) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    layouts.of(ParquetFooter.of(remote.tail(file).footer()).root(), file));
        } catch (IOException failure) {
            throw LocalParquet.damaged(file, file.location(), failure);
        }
    }

    public void prefetchLayouts(List<DeleteFile> files, Progress progress) {
        files.forEach(LocalParquet::requirePlain);
        RemoteCalls.all(
                files.stream().filter(this::isRemoteParquet).toList(),
                file -> remote.tail(file).fileLength(),
                "Reading the footers of delete files",
                progress);
    }

    public void announce(List<ContentFile<?>> files, Collection<BoundColumn> columns, Progress progress) {
        remote.announce(files, paths(columns), progress);
    }

    public void prefetch(Map<Slice, List<BoundColumn>> wanted, Progress progress) {
        List<RemoteParquet.Need> needs = new ArrayList<>();
        wanted.forEach((slice, columns) -> {
            Set<List<Integer>> paths = new HashSet<>(paths(columns));
            for (DeleteFile delete : slice.deletes()) {
                boolean byKey = delete.content() == FileContent.EQUALITY_DELETES;
                Set<List<Integer>> own = (byKey
                                ? delete.equalityFieldIds()
                                : List.of(
                                        MetadataColumns.DELETE_FILE_PATH.fieldId(),
                                        MetadataColumns.DELETE_FILE_POS.fieldId()))
                        .stream().map(List::of).collect(toSet());
                needs.add(new RemoteParquet.Need(delete, own));
                paths.addAll(byKey ? own : Set.of());
            }
            needs.add(new RemoteParquet.Need(slice.file(), paths));
        });
        needs.forEach(need -> LocalParquet.requirePlain(need.file()));
        remote.prefetch(needs, () -> sandbox.newScratchFile(".download"), progress);
    }

    /** An ORC or Avro file comes whole, and is removed once the reader has had it. If anything fails, nothing is kept. */
    void download(
            List<ContentFile<?>> files,
            Collection<BoundColumn> columns,
            Progress progress,
            BiConsumer<ContentFile<?>, RemoteParquet.Order> reader) {
        Set<List<Integer>> paths = paths(columns);
        Map<String, Path> targets =
                files.stream().collect(toMap(ContentFile::location, file -> sandbox.newScratchFile(".download")));
        try {
            List<RemoteParquet.Order> orders = RemoteCalls.all(
                    files,
                    file -> remote.order(file, paths, requireNonNull(targets.get(file.location()))),
                    "Reading the footers of " + Plural.of(files.size(), "file"),
                    progress);
            remote.fetch(orders, progress);
            for (int index = 0; index < files.size(); index++) {
                RemoteParquet.Order order = orders.get(index);
                Path target = order.extract().target();
                reader.accept(files.get(index), order);
                if (order.content().isPresent()) {
                    sizes.put(target, target.toFile().length());
                } else {
                    target.toFile().delete();
                }
            }
        } catch (RuntimeException failure) {
            targets.values().forEach(path -> {
                sizes.remove(path);
                path.toFile().delete();
            });
            throw failure;
        }
    }

    long bytesKept() {
        return sizes.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Paths that are not those of extracts are left alone. */
    void release(List<Path> paths) {
        paths.stream()
                .filter(path -> sizes.remove(path) != null)
                .forEach(path -> path.toFile().delete());
    }

    void releaseAll() {
        release(List.copyOf(sizes.keySet()));
    }

    private boolean isRemoteParquet(ContentFile<?> file) {
        return file.format() == FileFormat.PARQUET && remote.holds(file);
    }

    private static Set<List<Integer>> paths(Collection<BoundColumn> columns) {
        return columns.stream()
                .map(column -> Stream.concat(
                                column.parents().stream().map(BoundColumn.Parent::id),
                                Stream.of(column.field().id()))
                        .toList())
                .collect(toSet());
    }
}
