package io.driftscope.ui.verify;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.engine.EngineProfile;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.services.Services;
import io.driftscope.settings.TableSettings;
import io.driftscope.table.OpenTable;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.SteppingClock;
import io.driftscope.testing.TestTable;
import io.driftscope.ui.InlineWindow;
import io.driftscope.verify.Flag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The window judges a result as {@code driftscope verify} does. */
class VerifyViewModelTest {
    private static final String HEADER = "row_type,inserted,deleted,updated,result_rows,check_id\n";

    @TempDir
    private Path folder;

    private Driftscope driftscope;

    @BeforeEach
    void start() {
        driftscope = new Driftscope(folder.resolve("home"), new SteppingClock(TestTable.START, Duration.ofSeconds(1)));
    }

    private String table(String name, int format) {
        TestTable table = TestTable.create(folder.resolve(name), format, "id long, ts timestamptz");
        table.append(row(1, "2024-03-10T10:00:00Z"));
        table.append(row(2, "2024-03-10T11:00:00Z"));
        return table.folder().toString();
    }

    private static VerifyViewModel rowCounts(InlineWindow window) {
        VerifyViewModel model =
                new VerifyViewModel(window.services(), window.context(), new Assessments(window.context()));
        model.choose(EngineProfile.of(Dialect.TRINO));
        model.scope().set(VerifyViewModel.Scope.ROW_COUNTS);
        model.shown().set(true);
        return model;
    }

    private static String result(VerifyViewModel model, int inserted) {
        String sql = model.sql().result().orElseThrow().sql();
        return HEADER + "total," + inserted + ",0,0,1," + sql.replaceFirst("(?s).*'(\\w+)' AS check_id.*", "$1") + "\n";
    }

    @ParameterizedTest
    @ValueSource(strings = {"old", "new", "lookup"})
    void anyGovernedTableMakesTheResultNeedVerification(String governed) {
        String old = table("old", 2);
        List<String> question =
                List.of(old, "--to-table", table("new", 2), "--join", "l=" + table("lookup", 2), "--on", "l.id = 1");
        Services services = driftscope.wiring().services();
        OpenTable marked = services.tables().open(folder.resolve(governed).toString());
        services.settings().update(settings -> settings.table(marked).with(TableSettings.GOVERNED, true));

        assertThat(driftscope
                        .run(Stream.concat(
                                        Stream.of("verify", "--engine", "trino", "--print-sql", "--format", "json"),
                                        question.stream())
                                .toArray(String[]::new))
                        .flags())
                .contains("governed");
        try (InlineWindow window = new InlineWindow(driftscope)) {
            VerifyViewModel model = rowCounts(window);
            window.openWith(question.toArray());
            assertThat(window.context()
                            .analysis()
                            .assessment()
                            .get()
                            .orElseThrow()
                            .has(Flag.Code.GOVERNED))
                    .isTrue();
            assertThat(model.policy().governed()).isTrue();
            assertThat(model.isMarkedGoverned()).isEqualTo(governed.equals("new"));
        }
    }

    @Test
    void rowCountsGetTheFlagsThatTheCommandGives() throws IOException {
        String table = table("events", 3);
        String filter = "hour(ts) = 11";
        try (InlineWindow window = new InlineWindow(driftscope).openWith(table, "--where", filter)) {
            VerifyViewModel model = rowCounts(window);
            String right = result(model, 1);
            model.take(() -> right);
            Path file = Files.writeString(folder.resolve("result.csv"), right);
            List<String> ofCommand = driftscope
                    .run(
                            "verify",
                            table,
                            "--where",
                            filter,
                            "--changes",
                            "--engine",
                            "trino",
                            "--result",
                            file.toString(),
                            "--format",
                            "json")
                    .flags();

            assertThat(model.flags().stream().map(flag -> flag.code().id()))
                    .contains("time-zone", "engine-cannot-read")
                    .containsExactlyElementsOf(ofCommand);
        }
    }

    @Test
    void aResultForAnotherMomentIsRefusedUnlessItsSqlIsTheSame() {
        String table = table("events", 2);
        for (String clock : List.of("now()", "current_date")) {
            try (InlineWindow window =
                    new InlineWindow(driftscope).openWith(table, "--where", "ts > " + clock + " - interval 1 day")) {
                VerifyViewModel model = rowCounts(window);
                String right = result(model, 1);
                model.take(() -> right);
                assertThat(model.verification().orElseThrow().agrees()).isTrue();

                window.shell().refresh();
                model.take(() -> right);
                if (clock.equals("now()")) {
                    assertThat(model.checking().problem().getValue()).contains("another moment");
                } else {
                    assertThat(model.verification().orElseThrow().agrees()).isTrue();
                }
            }
        }
    }
}
