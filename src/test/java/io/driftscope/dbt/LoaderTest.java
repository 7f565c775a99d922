package io.driftscope.dbt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.driftscope.dbt.store.ArtifactStore;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.SupportsPrefixOperations;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoaderTest {
    @TempDir
    Path folder;

    private Targets oneRun() {
        Targets targets = new Targets(folder.resolve("target"));
        targets.manifest("a", Targets.model("select 1", Targets.MERGED), "");
        targets.results("a", "10:00:00", "10:05:00", "");
        return targets;
    }

    private byte[] bytes(String file) throws IOException {
        return Files.readAllBytes(folder.resolve("target/a/" + file));
    }

    private static void assertHoldsTheRun(ArtifactStore... stores) {
        DbtArtifacts artifacts = DbtArtifacts.load(List.of(stores), Progress.silent());
        DbtTable table = artifacts.forTable(Targets.ORDERS, Set.of()).orElseThrow();
        assertThat(table.runs()).hasSize(1);
        assertThat(table.node().uniqueKey()).containsExactly("id");
        assertThat(artifacts.notes()).isEmpty();
    }

    @Test
    void readsAZipAndCountsARunOnce() throws IOException {
        Targets targets = oneRun();
        Path zip = folder.resolve("artifacts.ZIP");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (String file : List.of("manifest.json", "run_results.json")) {
                out.putNextEntry(new ZipEntry("ci\\target\\" + file));
                out.write(bytes(file));
                out.putNextEntry(new ZipEntry("__MACOSX/._" + file));
            }
        }
        assertHoldsTheRun(ArtifactStore.at(zip));
        assertHoldsTheRun(ArtifactStore.at(zip), ArtifactStore.at(targets.root()));
    }

    @Test
    void readsABucket() throws IOException {
        oneRun();
        try (InMemoryFileIO io = new InMemoryFileIO()) {
            io.addFile("s3://ci/dbt/manifest.json", bytes("manifest.json"));
            io.addFile("s3://ci/dbt/run_results.json", bytes("run_results.json"));
            assertHoldsTheRun(ArtifactStore.at("s3://ci/dbt", io));
        }
    }

    @Test
    void readsFilesAsPeopleKeepThem() throws IOException {
        oneRun();
        Path kept = Files.createDirectory(folder.resolve("kept"));
        Files.writeString(
                kept.resolve("Manifest (1).JSON"),
                "\uFEFF" + new String(bytes("manifest.json"), UTF_8),
                StandardCharsets.UTF_16LE);
        Files.writeString(kept.resolve("semantic_manifest.json"), "{}");
        try (OutputStream out =
                new GZIPOutputStream(Files.newOutputStream(kept.resolve("2026-04-24_run_results.json.gz")))) {
            out.write(bytes("run_results.json"));
        }
        assertHoldsTheRun(ArtifactStore.at(kept.resolve("Manifest (1).JSON")));
    }

    @Test
    void saysWhatItLeftOutAndKeepsTheRest() {
        Targets targets = oneRun();
        targets.file("b/manifest.json", "{'nodes': {'model.p.fct': {'name'");
        targets.file("c/manifest.json", "{'icons': []}");
        targets.file("d/run_results.json", "{'results': hunter2}");
        targets.file("e/sources.json", "");
        targets.file(
                "f/sources.json",
                "{'metadata': {'dbt_schema_version': 'x/v9.json'}, 'results': [null, 1, {'unique_id': 5, 'criteria': []}]}");
        assertThat(targets.orders().runs()).hasSize(1);
        assertThat(targets.load().notes()).hasSize(5).noneMatch(note -> note.contains("hunter2"));
        assertThat(String.join("\n", targets.load().notes()))
                .containsSubsequence(
                        "ends too early", "no \"nodes\"", "not valid JSON at line 1", "is empty", "version 9");
    }

    @Test
    void runResultsAloneStillNameTheModel() {
        Targets targets = new Targets(folder);
        targets.results("a", "10:00:00", "10:05:00", "'relation_name': 'lake.analytics.orders',");
        assertThat(targets.orders().match(Targets.commit("10:01:00"))).isPresent();
        assertThat(targets.orders().gaps()).singleElement().asString().contains("No manifest.json");
    }

    @Test
    void refusesAPlaceWithNothingToRead() {
        Targets targets = new Targets(folder);
        assertThatThrownBy(targets::load)
                .isInstanceOf(UserException.class)
                .hasMessageContaining("holds no manifest.json");
        assertThatThrownBy(() -> ArtifactStore.at(folder.resolve("gone"))).hasMessageContaining("does not exist");
        targets.file("notes.txt", "mine");
        assertThatThrownBy(() -> DbtArtifacts.loadPaths(List.of(folder.resolve("notes.txt")), Progress.silent()))
                .hasMessageContaining("neither a complete zip");
        targets.file("manifest.json", "[]");
        assertThatThrownBy(targets::load).hasMessageContaining("not a JSON object");
    }

    @Test
    void listsABucketOfManyRuns() throws IOException {
        oneRun();
        List<String> files =
                List.of("s3://ci/dbt/1/manifest.json", "s3://ci/dbt/1/run_results.json", "s3://ci/dbt/1/dbt.log");
        class Listing extends InMemoryFileIO implements SupportsPrefixOperations {
            @Override
            public Iterable<FileInfo> listPrefix(String prefix) {
                return files.stream()
                        .filter(file -> file.startsWith(prefix))
                        .map(file -> new FileInfo(file, 0, 0))
                        .toList();
            }

            @Override
            public void deletePrefix(String prefix) {
                throw new UnsupportedOperationException();
            }
        }
        try (Listing io = new Listing()) {
            io.addFile(files.get(0), bytes("manifest.json"));
            io.addFile(files.get(1), bytes("run_results.json"));
            assertHoldsTheRun(ArtifactStore.at("s3://ci/dbt/", io));
        }
    }
}
