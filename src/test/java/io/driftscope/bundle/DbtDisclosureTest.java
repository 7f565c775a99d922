package io.driftscope.bundle;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DbtDisclosureTest {
    private static final String MANIFEST = """
            {"metadata": {"adapter_type": "trino", "invocation_id": "RUN"},
             "nodes": {"model.p.fct": {"name": "fct", "schema": "analytics", "alias": "orders",
               "original_file_path": "models/zqfile.sql", "raw_code": "select 'zqcodeRUN' -- password=zqsecret",
               "config": {"materialized": "table", "incremental_strategy": "zqsettingRUN"}}},
             "exposures": {"exposure.p.board": {"name": "zqexposure", "owner": {"email": "zqowner@corp.test"},
               "depends_on": {"nodes": ["model.p.fct"]}}}}
            """;
    private static final String RESULTS = """
            {"metadata": {"invocation_id": "RUN"}, "results": [{"unique_id": "model.p.fct", "status": "success",
              "timing": [{"name": "execute", "started_at": "START", "completed_at": "END"}]}]}
            """;
    private static final String[] TEXTS = {"zqfile", "zqcode", "zqexposure", "zqowner"};

    @TempDir
    Path folder;

    @Test
    void dbtsTextGoesOnlyWhenChosenAndItsCredentialsNever() throws IOException, SQLException {
        TestTable orders = TestTable.create(folder.resolve("lake/analytics/orders"), 2, "id long");
        for (int run = 0; run < 2; run++) {
            orders.append(row(run));
            Instant time = TestTable.START.plus(TestTable.STEP.multipliedBy(run));
            Path target = Files.createDirectories(folder.resolve("lake/.dbt-artifacts/run" + run));
            Files.writeString(target.resolve("manifest.json"), MANIFEST.replace("RUN", Integer.toString(run)));
            Files.writeString(
                    target.resolve("run_results.json"),
                    RESULTS.replace("RUN", Integer.toString(run))
                            .replace("START", time.minusSeconds(5).toString())
                            .replace("END", time.plusSeconds(5).toString()));
        }

        assertThat(export(orders))
                .contains("dbt model fct")
                .doesNotContain(TEXTS)
                .doesNotContain("zqsetting");
        assertThat(export(orders, "--include-text", "dbt:code", "--include-text", "dbt:lineage"))
                .contains(TEXTS)
                .doesNotContain("zqsecret");
        assertThat(new Driftscope(folder.resolve("home"))
                        .run("explain", orders.folder().toString())
                        .out())
                .contains("dbt model fct")
                .doesNotContain("zqsecret");
    }

    private String export(TestTable table, String... options) throws IOException, SQLException {
        Path file = folder.resolve(options.length + ".zip");
        Driftscope.Outcome outcome = new Driftscope(folder.resolve("home"))
                .run(Stream.concat(
                                Stream.of("bundle", "export", table.folder().toString(), "--out", file.toString()),
                                Stream.of(options))
                        .toArray(String[]::new));
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return Archive.read(file).decoded(folder);
    }
}
