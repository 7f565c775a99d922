package io.driftscope.scan.parquet;

import io.driftscope.task.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.avro.PlannedDataReader;
import org.apache.iceberg.data.orc.GenericOrcReader;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.orc.ORC;
import org.apache.iceberg.orc.ORCSchemaUtil;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/**
 * Copies columns of an ORC or Avro file into Parquet with Iceberg's own readers, row for row, so that positions hold.
 * The copy has the file's own schema: binding it to the table's is left to the one path that all files take.
 */
final class ParquetConverter {
    private static final String ORC_ID = "iceberg.id";

    /** @param hasIds if not, the schema's ids are made up, and mean nothing to the table */
    private record OwnSchema(Schema schema, boolean hasIds) {}

    private ParquetConverter() {}

    /**
     * Returns whether the copy's field ids are the table's.
     *
     * @param topLevelIds the columns to copy; all, if absent
     */
    static boolean convert(
            Path source, FileFormat format, Optional<Set<Integer>> topLevelIds, Path target, Progress progress)
            throws IOException {
        OwnSchema own = format == FileFormat.ORC ? orcSchema(source) : avroSchema(source);
        List<Types.NestedField> all = own.schema().columns();
        List<Types.NestedField> wanted = all.stream()
                .filter(column -> !own.hasIds()
                        || topLevelIds
                                .map(ids -> ids.contains(column.fieldId()))
                                .orElse(true))
                .toList();
        // Rows cannot be counted in a file without columns.
        Schema schema = new Schema(wanted.isEmpty() ? all.subList(0, 1) : wanted);
        NameMapping mapping = own.hasIds() ? null : MappingUtil.create(own.schema());
        InputFile input = org.apache.iceberg.Files.localInput(source.toFile());
        try (CloseableIterable<Record> rows = read(input, format, schema, mapping);
                FileAppender<Record> writer = Parquet.write(org.apache.iceberg.Files.localOutput(target.toFile()))
                        .schema(schema)
                        .createWriterFunc(GenericParquetWriter::create)
                        .set(TableProperties.PARQUET_COMPRESSION, "uncompressed")
                        .set(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, Integer.toString(16 << 20))
                        .build()) {
            for (Record row : rows) {
                progress.stopIfCancelled();
                writer.add(row);
            }
        }
        return own.hasIds();
    }

    private static CloseableIterable<Record> read(
            InputFile input, FileFormat format, Schema schema, @Nullable NameMapping mapping) {
        return format == FileFormat.ORC
                ? ORC.read(input)
                        .project(schema)
                        .withNameMapping(mapping)
                        .createReaderFunc(stored -> GenericOrcReader.buildReader(schema, stored))
                        .build()
                : Avro.read(input)
                        .project(schema)
                        .withNameMapping(mapping)
                        .createResolvingReader(PlannedDataReader::create)
                        .build();
    }

    private static OwnSchema avroSchema(Path source) throws IOException {
        try (InputStream in = Files.newInputStream(source);
                DataFileStream<Object> file = new DataFileStream<>(in, new GenericDatumReader<>())) {
            return new OwnSchema(
                    AvroSchemaUtil.toIceberg(file.getSchema()),
                    file.getSchema().getFields().stream().anyMatch(AvroSchemaUtil::hasFieldId));
        }
    }

    private static OwnSchema orcSchema(Path source) throws IOException {
        Configuration configuration = new Configuration(false);
        // The raw file system neither looks for checksum files nor asks who the user is.
        try (var files = new org.apache.hadoop.fs.RawLocalFileSystem()) {
            files.initialize(URI.create("file:///"), configuration);
            OrcFile.ReaderOptions options =
                    OrcFile.readerOptions(configuration).filesystem(files).maxLength(Files.size(source));
            try (var reader = OrcFile.createReader(new org.apache.hadoop.fs.Path(source.toUri()), options)) {
                TypeDescription schema = reader.getSchema().clone();
                boolean hasIds =
                        schema.getChildren().stream().anyMatch(field -> field.getAttributeValue(ORC_ID) != null);
                if (!hasIds) {
                    number(schema);
                }
                return new OwnSchema(ORCSchemaUtil.convert(schema), hasIds);
            }
        }
    }

    private static void number(TypeDescription type) {
        for (TypeDescription child : Objects.requireNonNullElse(type.getChildren(), List.<TypeDescription>of())) {
            child.setAttribute(ORC_ID, Integer.toString(child.getId()));
            number(child);
        }
    }
}
