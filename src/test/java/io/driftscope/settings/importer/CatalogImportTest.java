package io.driftscope.settings.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.driftscope.secrets.Keychain;
import io.driftscope.secrets.Secrets;
import io.driftscope.testing.CatalogTables;
import io.driftscope.testing.Driftscope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogImportTest {
    private @TempDir Path folder;

    private Map<String, String> imported(String file, String text) throws IOException {
        List<ImportedCatalog> found = CatalogImport.read(Files.writeString(folder.resolve(file), text), Map.of());
        assertThat(found)
                .singleElement()
                .satisfies(catalog -> assertThat(catalog.name()).isEqualTo("prod"));
        return found.get(0).properties();
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "\uFEFF%s", "# Our catalogs\n\n%s\n\n"})
    void pyIceberg(String frame) throws IOException {
        assertThat(
                        imported(
                                ".pyiceberg.yaml",
                                frame.formatted(
                                        "catalog:\r\n  prod:\r\n    uri: https://host/api\r\n    warehouse: lake\r\n    s3.region: eu-west-1\r\n")))
                .containsEntry("type", "rest")
                .containsEntry("uri", "https://host/api")
                .containsEntry("client.region", "eu-west-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "=", " = ", "\t"})
    void spark(String separator) throws IOException {
        assertThat(imported(
                        "spark-defaults.conf",
                        "spark.master|local\nspark.sql.catalog.prod|org.apache.iceberg.spark.SparkCatalog\nspark.sql.catalog.prod.type|hive\nspark.sql.catalog.prod.uri|thrift://host:9083\n"
                                .replace("|", separator)))
                .containsEntry("type", "hive")
                .containsEntry("uri", "thrift://host:9083");
    }

    @Test
    void trino() throws IOException {
        assertThat(
                        imported(
                                "prod.properties",
                                "connector.name=iceberg\niceberg.catalog.type=rest\niceberg.rest-catalog.uri=https://host/api\niceberg.rest-catalog.oauth2.credential=${ENV:LOGIN}\n"))
                .containsEntry("type", "rest")
                .containsEntry("credential", "${LOGIN}");
    }

    @Test
    void aFileWithoutCatalogsIsRefused() {
        assertThatThrownBy(() -> imported("prod.properties", "connector.name=mysql\n"))
                .hasMessageContaining("describes no Iceberg catalog");
    }

    @Test
    void anImportedSecretReachesTheKeychainAndNoFile() throws IOException {
        Map<String, String> kept = new HashMap<>();
        Keychain keychain = new Keychain() {
            @Override
            public Optional<String> find(String account) {
                return Optional.ofNullable(kept.get(account));
            }

            @Override
            public boolean store(String account, String secret) {
                kept.put(account, secret);
                return true;
            }

            @Override
            public void remove(String account) {
                kept.remove(account);
            }
        };
        Path home = folder.resolve("home");
        Driftscope driftscope = new Driftscope(
                home, Clock.systemUTC(), new Secrets(Map.of(), keychain, (owner, key) -> Optional.empty()));
        Path file = Files.writeString(
                folder.resolve("their.yaml"), "catalog:\n  prod:\n    uri: https://host/api\n    token: planted\n");
        assertThat(driftscope.run("catalog", "import", file.toString()).err()).doesNotContain("planted");
        assertThat(kept).containsValue("planted");
        CatalogTables.checkNoFileHolds(home, "planted");
        assertThat(driftscope.run("catalog", "remove", "prod").status()).isZero();
        assertThat(kept).isEmpty();
    }
}
