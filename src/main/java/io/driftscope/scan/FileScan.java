package io.driftscope.scan;

import static java.util.Objects.requireNonNull;

import io.driftscope.duckdb.Sql;
import io.driftscope.scan.parquet.LocalParquet;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.scan.schema.IcebergValues;
import io.driftscope.scan.schema.StoredField;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Type;

/** SQL that reads files of any layouts and formats as one set of rows. Closing it removes what it downloaded. */
public final class FileScan {
    /** The position of a row in its file, from zero. */
    static final String ROW = "_row";

    private static final int MAX_FILES_PER_READ = 500;

    /**
     * A file to read.
     *
     * @param constants values that each of its rows carries, by column name; the same names for all files
     */
    public record Input(ContentFile<?> file, PartitionSpec spec, Map<String, Long> constants) {}

    private record Group(StoredField layout, int specId) {}

    private record Opened(Input input, Path path) {}

    private final LocalParquet parquet;
    private final Progress progress;
    private final List<LocalParquet.Source> used = new ArrayList<>();

    FileScan(LocalParquet parquet, Progress progress) {
        this.parquet = parquet;
        this.progress = progress;
    }

    /** The files' constants, {@link #ROW}, and the columns under their names. There must be at least one file. */
    public String select(List<Input> inputs, Map<String, BoundColumn> columns) {
        List<LocalParquet.Source> sources =
                parquet.open(inputs.stream().<ContentFile<?>>map(Input::file).toList(), columns.values(), progress);
        used.addAll(sources);
        Map<Group, List<Opened>> groups = new LinkedHashMap<>();
        for (int index = 0; index < inputs.size(); index++) {
            Input input = inputs.get(index);
            LocalParquet.Source source = sources.get(index);
            groups.computeIfAbsent(new Group(source.layout(), input.spec().specId()), group -> new ArrayList<>())
                    .add(new Opened(input, source.path()));
        }
        List<String> selects = new ArrayList<>();
        groups.forEach((group, files) -> {
            if (!columns.isEmpty() && !group.layout().hasIds()) {
                throw new UserException(
                        "The file " + files.get(0).input().file().location()
                                + " has no field ids, and the table has no name mapping for its columns.",
                        "Engines differ in how they read such files. Set the table property "
                                + TableProperties.DEFAULT_NAME_MAPPING + ".");
            }
            for (int start = 0; start < files.size(); start += MAX_FILES_PER_READ) {
                List<Opened> chunk = files.subList(start, Math.min(files.size(), start + MAX_FILES_PER_READ));
                selects.add(select(group.layout(), chunk, columns));
            }
        });
        return String.join(" UNION ALL ", selects);
    }

    public StoredField layoutOf(DeleteFile file) {
        return parquet.layoutOf(file, progress);
    }

    /** Fetches remote footers several at a time, before {@link #layoutOf} asks for them one by one. */
    public void prefetchLayouts(List<DeleteFile> files) {
        parquet.remote().prefetchLayouts(files, progress);
    }

    /** Call this only when no query is using the files. */
    void close() {
        parquet.release(used);
        used.clear();
    }

    /** A delete file without its columns would read as NULLs, and delete the wrong rows or none. */
    public void requireColumns(DeleteFile file, Collection<BoundColumn> columns) {
        StoredField layout = layoutOf(file);
        if (columns.stream()
                .anyMatch(column -> layout.idsDownTo(column.field().id()).isEmpty())) {
            throw new UserException(
                    "The delete file " + file.location() + " lacks a column that says which rows it deletes.",
                    "The file does not match the table's schema. Pick snapshots that do not need it.");
        }
    }

    private static String select(StoredField layout, List<Opened> files, Map<String, BoundColumn> columns) {
        Input first = files.get(0).input();
        FileProjection projection =
                new FileProjection(layout, first.file().location(), id -> partitionValue(files, id));
        List<String> items = new ArrayList<>(List.of("file_row_number AS " + ROW));
        for (String name : new TreeSet<>(first.constants().keySet())) {
            items.add(constant(files, name) + " AS " + name);
        }
        columns.forEach((name, column) -> items.add(projection.select(column) + " AS " + name));
        return "SELECT " + String.join(", ", items) + " FROM "
                + projection.from(files.stream().map(Opened::path).toList());
    }

    /** Numbers that count up with the files are added to the file's index, which is a sixth quicker than picking them from a list. */
    private static String constant(List<Opened> files, String name) {
        long[] values = files.stream()
                .mapToLong(file -> requireNonNull(file.input().constants().get(name)))
                .toArray();
        boolean countUp = values.length > 1
                && values[0] >= 0
                && values[values.length - 1] < Integer.MAX_VALUE
                && IntStream.range(0, values.length).allMatch(index -> values[index] == values[0] + index);
        return countUp
                ? "CAST(file_index AS INTEGER) + " + values[0]
                : perFile(files, input -> String.valueOf(input.constants().get(name)));
    }

    private static Optional<String> partitionValue(List<Opened> files, int fieldId) {
        PartitionSpec spec = files.get(0).input().spec();
        for (int index = 0; index < spec.fields().size(); index++) {
            PartitionField field = spec.fields().get(index);
            if (field.sourceId() == fieldId && field.transform().isIdentity()) {
                int position = index;
                Type type = spec.partitionType().fields().get(position).type();
                return Optional.of(perFile(
                        files,
                        input -> IcebergValues.literal(
                                type, input.file().partition().get(position, Object.class))));
            }
        }
        return Optional.empty();
    }

    private static String perFile(List<Opened> files, Function<Input, String> value) {
        return Sql.pick(files.stream().map(file -> value.apply(file.input())).toList(), "file_index");
    }
}
