package io.driftscope.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.driftscope.table.Version;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.TableMetadata;

/** The files behind some slices, and how they are laid out. A delete file that applies to none is not among them. */
public record Inventory(List<StoredFile> files, List<String> partitionSpecs, List<String> sortOrders) {
    public enum Content {
        DATA,
        POSITION_DELETES,
        DELETION_VECTOR,
        EQUALITY_DELETES;

        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Its identity is its path, with the offset of a deletion vector. */
    public record StoredFile(String identity, Content content, String partition, long rows, long bytes) {}

    public static Inventory of(Version version, List<Slice> slices) {
        TableMetadata metadata = version.table().metadata();
        Map<Integer, PartitionSpec> bound = PinnedTable.specsAt(version);
        Map<String, StoredFile> files = new LinkedHashMap<>();
        SortedSet<Integer> specs = new TreeSet<>();
        SortedSet<Integer> orders = new TreeSet<>();
        for (Slice slice : slices) {
            files.put(slice.path(), describe(slice.path(), Content.DATA, slice.file(), slice.sizeInBytes(), bound));
            specs.add(slice.file().specId());
            orders.add(Objects.requireNonNullElse(slice.file().sortOrderId(), 0));
            for (DeleteFile delete : slice.deletes()) {
                Long blobSize = delete.contentSizeInBytes();
                Content content = delete.content() == FileContent.EQUALITY_DELETES
                        ? Content.EQUALITY_DELETES
                        : blobSize == null ? Content.POSITION_DELETES : Content.DELETION_VECTOR;
                files.computeIfAbsent(
                        Slice.identity(delete),
                        identity -> describe(
                                identity,
                                content,
                                delete,
                                blobSize == null ? delete.fileSizeInBytes() : blobSize,
                                bound));
            }
        }
        return new Inventory(
                List.copyOf(files.values()),
                specs.stream()
                        .map(id -> describe(metadata.spec(id), version.schema()))
                        .toList(),
                orders.stream()
                        .flatMap(id ->
                                Stream.ofNullable(metadata.sortOrdersById().get(id)))
                        .map(order -> describe(order, version.schema()))
                        .toList());
    }

    private static StoredFile describe(
            String identity, Content content, ContentFile<?> file, long bytes, Map<Integer, PartitionSpec> specs) {
        String path = Objects.requireNonNull(specs.get(file.specId())).partitionToPath(file.partition());
        return new StoredFile(identity, content, URLDecoder.decode(path, UTF_8), file.recordCount(), bytes);
    }

    public static String describe(PartitionSpec spec, Schema schema) {
        return spec.isUnpartitioned()
                ? "unpartitioned"
                : spec.fields().stream()
                        .map(field -> term(field.transform().toString(), field.sourceId(), schema))
                        .collect(joining(", "));
    }

    public static String describe(org.apache.iceberg.SortOrder order, Schema schema) {
        return order.isUnsorted()
                ? "unsorted"
                : order.fields().stream()
                        .map(field -> term(field.transform().toString(), field.sourceId(), schema)
                                + (field.direction() == SortDirection.DESC ? " desc" : ""))
                        .collect(joining(", "));
    }

    private static String term(String transform, int sourceId, Schema schema) {
        String column = Objects.requireNonNullElse(schema.findColumnName(sourceId), "field " + sourceId);
        return transform.equals("identity") ? column : transform + "(" + column + ")";
    }
}
