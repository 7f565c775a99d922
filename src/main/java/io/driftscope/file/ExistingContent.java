package io.driftscope.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.LocalInputFile;

/** What a file that is about to be replaced holds. Its bytes decide, as a file can have any name. */
enum ExistingContent {
    BASELINE("a baseline", OutputKind.BASELINE),
    BUNDLE("a bundle", OutputKind.BUNDLE),
    DAMAGED_BASELINE("a damaged baseline"),
    DAMAGED_ZIP("a damaged zip file, perhaps a bundle"),
    PARQUET("a Parquet file", OutputKind.EXPORT),
    FOREIGN_PARQUET("a Parquet file that Driftscope did not write, perhaps a table's data file"),
    INVESTIGATION("an investigation"),
    TABLE_METADATA("an Iceberg metadata file"),
    TABLE_FILE("an Avro, ORC or Puffin file, as Iceberg tables have"),
    DATABASE("a SQLite database"),
    CERTIFICATE("a certificate or a private key"),
    DBT_ARTIFACT("a dbt artifact"),
    OTHER("a file", OutputKind.values());

    private static final int HEAD_BYTES = 512;
    private static final String SQLITE_LOG = "\067\177\006";

    private final String noun;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<OutputKind> replacedBy;

    ExistingContent(String noun, OutputKind... replacedBy) {
        this.noun = noun;
        this.replacedBy = Set.of(replacedBy);
    }

    String noun() {
        return noun;
    }

    boolean mayBeReplacedBy(OutputKind kind) {
        return replacedBy.contains(kind);
    }

    static ExistingContent of(Path file) throws IOException {
        if (!Files.exists(file)) {
            return OTHER;
        }
        String head;
        try (InputStream in = Files.newInputStream(file)) {
            head = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
        }
        // A CSV file's header may start with the same letters, but no control character follows them there.
        if (head.matches("(?s)PAR1[\\x00-\\x08\\x0E-\\x1F].*")) {
            return ofParquet(file);
        }
        if (head.matches("(?s)Obj\\x01.*|(ORC|PFA1).*[\\x00-\\x08].*")) {
            return TABLE_FILE;
        }
        if (head.startsWith("SQLite format 3\0") || head.startsWith(SQLITE_LOG)) {
            return DATABASE;
        }
        if (head.startsWith("-----BEGIN ")) {
            return CERTIFICATE;
        }
        return head.startsWith("PK\3\4") ? ofZip(file) : ofJson(file, head);
    }

    /** A table may keep its data files anywhere. Exports are written by DuckDB, and have no field ids. */
    private static ExistingContent ofParquet(Path file) {
        try (ParquetFileReader reader = ParquetFileReader.open(
                new LocalInputFile(file),
                ParquetReadOptions.builder(new PlainParquetConfiguration()).build())) {
            FileMetaData footer = reader.getFileMetaData();
            return String.valueOf(footer.getCreatedBy()).startsWith("DuckDB")
                            && footer.getSchema().getFields().stream().allMatch(field -> field.getId() == null)
                    ? PARQUET
                    : FOREIGN_PARQUET;
        } catch (IOException | RuntimeException damaged) {
            return FOREIGN_PARQUET;
        }
    }

    private static ExistingContent ofZip(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            if (zip.getEntry("SHA256SUMS") != null && zip.getEntry("manifest.json") != null) {
                return BUNDLE;
            }
            return zip.stream().anyMatch(entry -> entry.getName().endsWith("run_results.json")) ? DBT_ARTIFACT : OTHER;
        } catch (ZipException damaged) {
            // What is left of a bundle may still be evidence. A workbook is the only other zip that we write.
            return file.toString().endsWith(".xlsx") ? OTHER : DAMAGED_ZIP;
        }
    }

    /** Reads only the first object, as far as it is valid, so that a damaged file is still recognised. */
    private static ExistingContent ofJson(Path file, String head) throws IOException {
        if (head.matches("(?s)\\s*\\{\\s*\"metadata\"\\s*:\\s*\\{.*\"dbt_schema_version\".*")) {
            return DBT_ARTIFACT;
        }
        Set<String> fields = new HashSet<>();
        boolean isBaseline = false;
        try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
            if (json.nextToken() == JsonToken.START_OBJECT) {
                for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                    json.nextToken();
                    isBaseline |= field.equals("format") && json.getText().equals("driftscope-baseline");
                    fields.add(field);
                    json.skipChildren();
                }
            }
        } catch (JsonProcessingException | CharConversionException notJson) {
            // The fields so far decide.
            if (isBaseline) {
                return DAMAGED_BASELINE;
            }
        }
        if (isBaseline) {
            return BASELINE;
        }
        if (fields.containsAll(Set.of("format-version", "location"))) {
            return TABLE_METADATA;
        }
        return fields.containsAll(Set.of("version", "title", "exhibits")) ? INVESTIGATION : OTHER;
    }
}
