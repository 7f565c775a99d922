package io.driftscope.store;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.driftscope.file.Folders;
import io.driftscope.file.yaml.YamlList;
import io.driftscope.settings.SettingsStore;
import io.driftscope.task.UserException;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedFilesTest {
    @TempDir
    Path home;

    private String table() {
        TestTable table = TestTable.create(home.resolve("lake/orders"), 2, "id long");
        table.append(row(1));
        return table.folder().toString();
    }

    private void assertNamedAndKept(Path file, String content, Runnable save) throws IOException {
        Files.writeString(file, content);
        assertThatThrownBy(save::run).isInstanceOf(UserException.class).hasMessageContaining(file.toString());
        assertThat(Files.readString(file)).isEqualTo(content);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\0\0\0\0",
                "null",
                "[]",
                "{\"version\": 1, \"tab",
                "{\"version\": 1, \"queries\": [], \"exhibits\": []}{\"version\": 1}",
                "{\"version\": 1, \"queries\": 5, \"tables\": 5, \"exhibits\": null}"
            })
    void aDamagedJsonStoreIsNamedAndNotReplaced(String content) throws IOException {
        Folders folders = Folders.under(home);
        Path investigation = home.resolve("case.json");

        assertNamedAndKept(folders.queriesFile(), content, () -> new QueryHistory(folders).add("FROM b"));
        assertNamedAndKept(
                folders.stateFile(),
                content,
                () -> new UiStateStore(folders.stateFile()).update(state -> state.withDark(true)));
        assertNamedAndKept(
                investigation,
                content,
                () -> new InvestigationStore(folders).update(investigation, Investigation.titled(""), old -> old));
    }

    @ParameterizedTest
    @ValueSource(strings = {"checks: [", "\0\0\0\0", "just words", "<<<<<<< HEAD\nversion: 1\n=======\n"})
    void aDamagedYamlFileIsNamedAndNotReplaced(String content) throws IOException {
        Folders folders = Folders.under(home);
        Path checks = home.resolve("checks.yaml");

        assertNamedAndKept(
                folders.settingsFile(),
                content,
                () -> new SettingsStore(() -> folders).update(now -> now.withoutCatalog("x")));
        assertNamedAndKept(checks, content, () -> YamlList.append(checks, "", "checks", Map.of("name", "x")));
    }

    @Test
    void aDamagedInvestigationIsNamedAndNotStartedAgain() throws IOException {
        String table = table();
        Driftscope driftscope = new Driftscope(home);
        driftscope.run("investigation", "pin", "Outage", table);
        Path file =
                new InvestigationStore(Folders.under(home)).require("Outage").file();
        Files.writeString(file, Files.readString(file).substring(0, 120));

        assertThat(driftscope.run("investigation", "show", "Outage").refusal()).contains(file.toString());
        assertThat(driftscope.run("investigation", "pin", "outage", table).refusal())
                .contains(file.toString());
        assertThat(Folders.under(home).investigations().toFile().list()).hasSize(1);

        Files.writeString(file, "{");
        assertThat(driftscope.run("investigation", "show", "Outage").refusal()).contains(file.toString());
        Driftscope.Outcome another = driftscope.run("investigation", "pin", "Another", table);
        assertThat(another.status()).isZero();
        assertThat(another.err()).contains(file.toString());
        assertThat(file).hasContent("{");
    }

    @Test
    void aDamagedStateFileDoesNotMakeAGovernedTableLocal() throws IOException {
        String table = table();
        Folders folders = Folders.under(home);
        new UiStateStore(folders.stateFile())
                .update(state -> state.withWarehouse(home.resolve("lake").toString()));
        Files.writeString(folders.settingsFile(), "version: 1\ntables:\n  lake.orders:\n    governed: true\n");
        assertThat(new Driftscope(home).diff(table).flags()).contains("governed");

        Files.writeString(folders.stateFile(), "{");

        assertThat(new Driftscope(home).diff(table).refusal()).contains("state.json");
    }

    @Test
    void aBrokenLinkToTheSettingsIsNotTakenForNoSettings() throws IOException {
        Files.createSymbolicLink(home.resolve("settings.yaml"), home.resolve("moved/team.yaml"));

        assertThat(new Driftscope(home).diff(table()).refusal()).contains("settings.yaml");
    }
}
