package io.driftscope.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.driftscope.file.yaml.YamlList;
import io.driftscope.settings.CatalogSettings;
import io.driftscope.settings.SettingsStore;
import io.driftscope.store.InvestigationStore;
import io.driftscope.store.QueryHistory;
import io.driftscope.store.UiStateStore;
import io.driftscope.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimultaneousSavesTest {
    private static final int PROCESSES = 3;
    private static final int ROUNDS = 6;

    /** Once it is told to go, two threads add their names to every store. */
    static final class Saver {
        private Saver() {}

        public static void main(String[] arguments) throws IOException {
            System.out.println("ready");
            System.in.read();
            Stream.of("a", "b")
                    .map(thread -> CompletableFuture.runAsync(
                            () -> save(Path.of(arguments[0]), "n" + arguments[1] + thread),
                            work -> new Thread(work).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }

        private static void save(Path folder, String saver) {
            Folders shared = Folders.under(folder.resolve("home"));
            Folders own = new Folders(folder.resolve(saver), folder.resolve(saver), folder.resolve("team/team.yaml"));
            for (int round = 0; round < ROUNDS; round++) {
                String name = saver + round;
                new InvestigationStore(shared)
                        .updateOrStart("Incident", old -> old.withConclusion(old.conclusion() + name + " "));
                new UiStateStore(shared.stateFile()).update(state -> state.withWarehouse(name));
                new QueryHistory(shared).add(name);
                new SettingsStore(() -> own)
                        .update(now -> now.catalog(name)
                                .with(CatalogSettings.PROPERTIES, Map.of("type", "hadoop", "warehouse", "/lake")));
                YamlList.append(folder.resolve("team/checks.yaml"), "version: 1\n", "checks", Map.of("name", name));
            }
        }
    }

    @Test
    void everySaveOfEveryProcessAndThreadSurvives(@TempDir Path folder) throws IOException, InterruptedException {
        List<Process> savers = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int process = 0; process < PROCESSES; process++) {
            savers.add(ChildJvm.start(Saver.class, folder, process));
            for (int round = 0; round < ROUNDS; round++) {
                names.addAll(List.of("n" + process + "a" + round, "n" + process + "b" + round));
            }
        }
        for (Process saver : savers) {
            assertThat(saver.inputReader(UTF_8).readLine()).isEqualTo("ready");
        }
        for (Process saver : savers) {
            saver.getOutputStream().close();
        }
        for (Process saver : savers) {
            List<String> output = saver.inputReader(UTF_8).lines().toList();
            assertThat(saver.waitFor()).as("%s", output).isZero();
        }

        assertThat(folder.resolve("home/investigations").toFile().listFiles())
                .singleElement()
                .satisfies(file -> assertThat(file).content().contains(names));
        JsonNode state =
                new ObjectMapper().readTree(folder.resolve("home/state.json").toFile());
        assertThat(state.get("warehouses").valueStream().map(JsonNode::asText))
                .containsExactlyInAnyOrderElementsOf(names);
        for (String file : List.of("home/queries.json", "team/team.yaml", "team/checks.yaml")) {
            assertThat(Files.readString(folder.resolve(file))).contains(names);
        }
        assertThat(folder.resolve("team").toFile().list()).containsExactlyInAnyOrder("team.yaml", "checks.yaml");
    }

    @Test
    void theLockOfAKilledProcessHoldsNobodyUp(@TempDir Path folder) throws IOException {
        Files.createFile(folder.resolve(".queries.json.lock"));

        assertThat(new QueryHistory(Folders.under(folder)).add("FROM b")).containsExactly("FROM b");
        assertThat(folder.toFile().list()).containsExactly("queries.json");
    }
}
