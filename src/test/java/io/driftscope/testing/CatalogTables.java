package io.driftscope.testing;

import static io.driftscope.testing.Row.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Table;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** One small table that any catalog can be given, and the answer that a diff of it must have. */
public final class CatalogTables {
    private CatalogTables() {}

    /** Three commits: rows 1 to 3, row 4, and an equality delete of row 1. */
    public static Table writeOrders(Catalog catalog, String... names) {
        Table table = catalog.createTable(
                TableIdentifier.of(names), Row.schema("id long, country string, amount decimal(10,2)"));
        TestFiles files = new TestFiles(table);
        table.newAppend()
                .appendFile(files.data(List.of(row(1, "DE", "10.00"), row(2, "FR", "20.00"), row(3, "DE", "5.50")))
                        .get(0))
                .commit();
        table.newAppend()
                .appendFile(files.data(List.of(row(4, "BR", "7.25"))).get(0))
                .commit();
        table.newRowDelta()
                .addDeletes(files.equalityDeletes(table.schema().select("id"), List.of(row(1))))
                .commit();
        return table;
    }

    public static Driftscope.Outcome diffOrders(Driftscope driftscope, String table) {
        return driftscope.diff(table, "--from", "main~2", "--metric", "sum(amount)", "--by", "country");
    }

    public static void checkOrders(Driftscope driftscope, String table) {
        JsonNode diff = diffOrders(driftscope, table).json();
        assertThat(diff.at("/total/before/0").asText()).isEqualTo("35.50");
        assertThat(diff.at("/total/after/0").asText()).isEqualTo("32.75");
        assertThat(diff.path("groups")
                        .valueStream()
                        .map(group -> group.at("/key/0").asText() + " "
                                + group.at("/delta/0").asText()))
                .containsExactlyInAnyOrder("DE -10.00", "FR 0.00", "BR 7.25");
    }

    /** Runs {@code catalog add}. Later maps override earlier ones. */
    @SafeVarargs
    public static Driftscope add(Driftscope driftscope, String name, Map<String, String>... properties) {
        Map<String, String> all = new TreeMap<>();
        for (Map<String, String> some : properties) {
            all.putAll(some);
        }
        List<String> arguments = new ArrayList<>(List.of("catalog", "add", name, "--replace"));
        all.forEach((key, value) -> arguments.addAll(List.of("--property", key + "=" + value)));
        Driftscope.Outcome outcome = driftscope.run(arguments.toArray(String[]::new));
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return driftscope;
    }

    /** What {@code tables} prints, as "name kind". */
    public static List<String> listed(Driftscope driftscope, String place) {
        return driftscope
                .run("tables", place, "--format", "json")
                .json()
                .path("tables")
                .valueStream()
                .map(table ->
                        table.path("name").asText() + " " + table.path("kind").asText())
                .toList();
    }

    /** A writer's catalog in a database, with its files on this machine unless the properties say otherwise. */
    public static JdbcCatalog jdbc(String name, String uri, String warehouse, Map<String, String> more) {
        Map<String, String> properties = new HashMap<>(more);
        properties.putAll(Map.of("uri", uri, "warehouse", warehouse, "jdbc.schema-version", "V1"));
        JdbcCatalog catalog = new JdbcCatalog(
                given -> warehouse.startsWith("s3")
                        ? CatalogUtil.loadFileIO(S3FileIO.class.getName(), given, null)
                        : new LocalFiles(),
                null,
                true);
        catalog.initialize(name, properties);
        return catalog;
    }

    public static void writeView(org.apache.iceberg.catalog.ViewCatalog catalog, String... names) {
        TableIdentifier view = TableIdentifier.of(names);
        catalog.buildView(view)
                .withSchema(Row.schema("id long"))
                .withDefaultNamespace(view.namespace())
                .withQuery("spark", "SELECT id FROM orders")
                .create();
    }

    /** Fails if any file below the folder holds one of the secrets. */
    public static void checkNoFileHolds(Path folder, String... secrets) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(new String(Files.readAllBytes(file), ISO_8859_1))
                        .as(file.toString())
                        .doesNotContain(secrets);
            }
        }
    }
}
