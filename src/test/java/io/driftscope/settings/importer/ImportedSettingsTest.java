package io.driftscope.settings.importer;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.CatalogTables;
import io.driftscope.testing.Driftscope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every setting is carried over or named, and no secret is written or printed. Each secret here holds "planted". */
class ImportedSettingsTest {
    private @TempDir Path folder;

    private String imported(String file, String text) throws IOException {
        Driftscope.Outcome outcome = new Driftscope(folder.resolve("home"))
                .run(
                        "catalog",
                        "import",
                        Files.writeString(folder.resolve(file), text).toString());
        assertThat(outcome.out() + outcome.err()).doesNotContain("planted");
        if (outcome.status() == 0) {
            CatalogTables.checkNoFileHolds(folder.resolve("home"), "planted");
        }
        return outcome.err();
    }

    private String settings() throws IOException {
        return Files.readString(folder.resolve("home/settings.yaml")).replace("\"", "");
    }

    @Test
    void trino() throws IOException {
        assertThat(imported("lake.properties", """
                connector.name=iceberg
                iceberg.catalog.type=rest
                iceberg.rest-catalog.uri=https://host/api
                iceberg.rest-catalog.http-headers=Polaris-Realm: SALES, Authorization: Basic planted1, X-Auth-Key:planted2, X-Roles: a\\\\,b
                iceberg.rest-catalog.oauth2.token=planted3
                planted4
                iceberg.rest-catalog.nested-namespace-enabled=true
                azure.access-key=planted5
                """))
                .contains(
                        "azure.access-key, iceberg.rest-catalog.nested-namespace-enabled.",
                        "header.X-Auth-Key",
                        "Left out 1 line");
        assertThat(settings())
                .contains("header.Polaris-Realm: SALES", "header.X-Roles: a,b", "header.Authorization: ${secret}");
    }

    @Test
    void spark() throws IOException {
        assertThat(imported("spark-defaults.conf", """
                spark.master local
                spark.sql.catalog.lake org.apache.iceberg.spark.SparkCatalog
                spark.sql.catalog.lake.type rest
                spark.sql.catalog.lake.uri https://host/api
                spark.sql.catalog.lake.header.Authorization Bearer planted1
                spark.sql.catalog.lake.io-impl org.example.OwnFileIO
                spark.sql.catalog.lake.s3.endpoint http://own:9000
                spark.hadoop.fs.s3a.endpoint other:9000
                spark.hadoop.fs.s3a.secret.key planted2
                spark.hadoop.fs.azure.account.key.acct.dfs.core.windows.net planted3
                """))
                .contains(
                        "spark.hadoop.fs.azure.account.key.acct.dfs.core.windows.net, spark.hadoop.fs.s3a.endpoint, spark.sql.catalog.lake.io-impl.");
        assertThat(settings()).contains("s3.endpoint: http://own:9000", "s3.secret-access-key: ${secret}");
    }

    @Test
    void pyIceberg() throws IOException {
        assertThat(imported(".pyiceberg.yaml", """
                catalog:
                  lake:
                    uri: https://host/api
                    header.Polaris-Realm: SALES
                    header.Ocp-Apim-Subscription-Key: planted1
                    s3.region: eu-west-1
                    glue.region: us-east-1
                    s3.connect-timeout: 5
                    py-io-impl: pyiceberg.io.fsspec.FsspecFileIO
                    adls.account-name: acct
                    adls.client-secret: planted2
                """))
                .contains("adls.account-name, adls.client-secret, glue.region, py-io-impl, s3.connect-timeout.");
        assertThat(settings()).contains("header.Polaris-Realm: SALES", "client.region: eu-west-1");
    }

    @Test
    void aMalformedFileDoesNotGiveItsSecretAway() throws IOException {
        assertThat(imported(".pyiceberg.yaml", "catalog:\n  lake:\n    token: planted: x\n"))
                .contains("line 3");
        assertThat(imported(".pyiceberg.yaml", "catalog:\n  lake:\n    uri: https://host\n    token: *planted\n"))
                .contains("line 4");
        assertThat(imported(".pyiceberg.yaml", "catalog:\n  lake:\n    uri: https://host\n    token: !planted x\n"))
                .isNotBlank();
    }
}
