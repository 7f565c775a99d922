package io.driftscope.scan.parquet;

import static java.util.stream.Collectors.toSet;

import io.driftscope.scan.schema.StoredField;
import io.driftscope.storage.RemoteFiles.Piece;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** A smaller Parquet file with some of another's columns and all of its rows, so that row positions hold. */
final class ParquetExtract {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
    private static final String PLACEHOLDER = "_driftscope_no_column";
    /** Below the ids that Iceberg reserves, and above any that a table reaches. */
    private static final int PLACEHOLDER_ID = Integer.MAX_VALUE - 1000;

    private final List<SchemaElement> source;
    private final List<SchemaElement> schema = new ArrayList<>();
    private final List<Integer> leaves = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();
    private final ByteArrayOutputStream ownPages = new ByteArrayOutputStream();
    private final FileMetaData footer;
    private int element;
    private int leaf;
    private long end = MAGIC.length;

    /**
     * @param layout the original's fields, with the name mapping applied
     * @param paths field ids from the top down to each wanted field
     */
    ParquetExtract(FileMetaData original, long fileLength, StoredField layout, Set<List<Integer>> paths)
            throws IOException {
        this.source = original.getSchema();
        keepStruct(layout, paths, true);
        if (leaves.isEmpty()) {
            // Rows cannot be counted in a file without columns.
            SchemaElement placeholder = new SchemaElement(PLACEHOLDER)
                    .setType(Type.BOOLEAN)
                    .setRepetition_type(FieldRepetitionType.OPTIONAL);
            schema.add(layout.hasIds() ? placeholder.setField_id(PLACEHOLDER_ID) : placeholder);
            schema.get(0).setNum_children(schema.get(0).getNum_children() + 1);
        }
        List<RowGroup> groups = new ArrayList<>();
        for (RowGroup group : original.getRow_groups()) {
            if (group.getNum_rows() > 0) {
                List<ColumnChunk> chunks = new ArrayList<>();
                for (int index : leaves) {
                    chunks.add(moved(group.getColumns().get(index), fileLength));
                }
                groups.add(rowGroup(
                        leaves.isEmpty() ? List.of(allNull(group.getNum_rows())) : chunks, group.getNum_rows()));
            }
        }
        footer = new FileMetaData(
                        original.getVersion(),
                        schema,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setCreated_by(original.getCreated_by());
        if (original.isSetColumn_orders() && !leaves.isEmpty()) {
            footer.setColumn_orders(
                    leaves.stream().map(original.getColumn_orders()::get).toList());
        }
        if (original.isSetKey_value_metadata()) {
            // DuckDB reads GeoParquet's types from this entry.
            footer.setKey_value_metadata(original.getKey_value_metadata().stream()
                    .filter(entry -> entry.getKey().equals("geo"))
                    .toList());
        }
    }

    private static RowGroup rowGroup(List<ColumnChunk> chunks, long rows) {
        return new RowGroup(
                chunks,
                chunks.stream()
                        .mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size())
                        .sum(),
                rows);
    }

    /** A nested struct keeps one field at least, as only a field's values tell where the struct is NULL. */
    private void keepStruct(StoredField struct, Set<List<Integer>> paths, boolean isRoot) {
        SchemaElement kept = source.get(element++).deepCopy().setNum_children(0);
        schema.add(kept);
        boolean needsAny = !isRoot && paths.stream().allMatch(path -> struct.indexOf(path.get(0)) < 0);
        for (StoredField child : struct.children()) {
            Set<List<Integer>> below = paths.stream()
                    .filter(path -> path.get(0) == child.id())
                    .map(path -> path.subList(1, path.size()))
                    .collect(toSet());
            boolean wanted = !below.isEmpty() || (needsAny && kept.getNum_children() == 0);
            if (wanted && child.kind() == StoredField.Kind.STRUCT && !below.contains(List.of())) {
                keepStruct(child, below, false);
            } else {
                pass(wanted);
            }
            kept.setNum_children(kept.getNum_children() + (wanted ? 1 : 0));
        }
    }

    /** Steps over a field and all below it. */
    private void pass(boolean keep) {
        SchemaElement next = source.get(element++);
        if (keep) {
            schema.add(next);
        }
        if (next.getNum_children() == 0 && next.isSetType()) {
            if (keep) {
                leaves.add(leaf);
            }
            leaf++;
        }
        for (int child = 0; child < next.getNum_children(); child++) {
            pass(keep);
        }
    }

    private ColumnChunk moved(ColumnChunk chunk, long fileLength) throws IOException {
        if (!chunk.isSetMeta_data() || chunk.isSetCrypto_metadata()) {
            throw new IOException("it is encrypted");
        }
        ColumnMetaData column = chunk.getMeta_data().deepCopy();
        // Writers put 0 for "no dictionary", and some let the data offset point at the dictionary.
        boolean dictionaryFirst = column.getDictionary_page_offset() >= MAGIC.length
                && column.getDictionary_page_offset() <= column.getData_page_offset();
        long start = dictionaryFirst ? column.getDictionary_page_offset() : column.getData_page_offset();
        long length = column.getTotal_compressed_size();
        if (start < MAGIC.length || length <= 0 || length > fileLength - start) {
            throw new IOException("its footer places a column outside the file");
        }
        column.setData_page_offset(column.getData_page_offset() - start + end);
        column.unsetDictionary_page_offset();
        if (dictionaryFirst) {
            column.setDictionary_page_offset(end);
        }
        column.unsetIndex_page_offset();
        column.unsetBloom_filter_offset();
        column.unsetBloom_filter_length();
        pieces.add(new Piece(start, length, end));
        end += length;
        return new ColumnChunk(0).setMeta_data(column);
    }

    /** One page, whose definition levels are one run of zeros. */
    private ColumnChunk allNull(long rows) throws IOException {
        if (rows > Integer.MAX_VALUE / 2) {
            throw new IOException("it has a row group of more than a billion rows");
        }
        ByteArrayOutputStream levels = new ByteArrayOutputStream();
        BytesUtils.writeUnsignedVarInt((int) rows << 1, levels);
        levels.write(0);
        int start = ownPages.size();
        int size = Integer.BYTES + levels.size();
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, size, size)
                        .setData_page_header(
                                new DataPageHeader((int) rows, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                ownPages);
        BytesUtils.writeIntLittleEndian(ownPages, levels.size());
        levels.writeTo(ownPages);
        int length = ownPages.size() - start;
        return new ColumnChunk(0)
                .setMeta_data(new ColumnMetaData(
                        Type.BOOLEAN,
                        List.of(Encoding.PLAIN, Encoding.RLE),
                        List.of(PLACEHOLDER),
                        CompressionCodec.UNCOMPRESSED,
                        rows,
                        length,
                        length,
                        end + start));
    }

    List<Piece> pieces() {
        return pieces;
    }

    FileMetaData footer() {
        return footer;
    }

    /** Writes all of the file but its {@link #pieces}. */
    void writeFrame(Path target) throws IOException {
        ByteArrayOutputStream tail = new ByteArrayOutputStream();
        ownPages.writeTo(tail);
        Util.writeFileMetaData(footer, tail);
        BytesUtils.writeIntLittleEndian(tail, tail.size() - ownPages.size());
        tail.write(MAGIC);
        try (FileChannel file = FileChannel.open(target, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            Channels.newOutputStream(file).write(MAGIC);
            tail.writeTo(Channels.newOutputStream(file.position(end)));
        }
    }
}
