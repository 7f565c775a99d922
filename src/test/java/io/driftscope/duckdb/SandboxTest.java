package io.driftscope.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.driftscope.task.Progress;
import io.driftscope.testing.TestSandboxes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxTest {
    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void open() throws IOException {
        folder = folder.toRealPath();
        for (String name : List.of("table", "table2")) {
            Files.writeString(Files.createDirectory(folder.resolve(name)).resolve("f.txt"), name);
        }
        sandbox = TestSandboxes.under(folder.resolve("scratch")).open(Optional.of(folder.resolve("table")));
    }

    @AfterEach
    void close() {
        sandbox.close();
    }

    private List<String> query(String sql) {
        return sandbox.database().query(sql, Progress.silent(), row -> row.getString(1));
    }

    private List<String> read(String path) {
        return query("SELECT content FROM read_text(" + Sql.string(folder + "/" + path) + ")");
    }

    @Test
    void onlyAllowedFoldersCanBeRead() {
        assertThat(read("table/f.txt")).containsExactly("table");
        for (String path : List.of("table2/f.txt", "table/../table2/f.txt")) {
            assertThatThrownBy(() -> read(path))
                    .isInstanceOf(QueryException.class)
                    .hasMessageContaining("disabled");
        }

        sandbox.allow(List.of(folder.resolve("table2")));
        assertThat(read("table2/f.txt")).containsExactly("table2");
    }

    @Test
    void theSettingsAreLocked() {
        assertThatThrownBy(() -> sandbox.database().execute("SET enable_external_access = true", Progress.silent()))
                .hasMessageContaining("locked");
        assertThat(
                        query(
                                "SELECT current_setting('autoload_known_extensions') OR current_setting('autoinstall_known_extensions')"))
                .containsExactly("false");
    }

    @Test
    void closingRemovesTheWorkingFolder() {
        sandbox.close();

        assertThat(folder.resolve("scratch")).isEmptyDirectory();
    }

    @Test
    void theKeywordsAreThoseThatDuckDbRefusesAsAColumn() {
        List<String> keywords = query("SELECT DISTINCT keyword_name FROM duckdb_keywords()");

        assertThat(keywords.stream().filter(Sql::isKeyword))
                .containsExactlyInAnyOrderElementsOf(
                        query(
                                "SELECT DISTINCT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')"));
        assertThat(keywords)
                .hasSizeGreaterThan(300)
                .allSatisfy(word -> assertThat(query("SELECT " + Sql.readableIdentifier(word) + " FROM (SELECT 'x' AS "
                                + Sql.identifier(word) + ")"))
                        .containsExactly("x"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"it's", "a\"b", "\\'; --", "a\0b", "line\nbreak", "$1 ?", "😀"})
    void quotedTextStaysText(String text) {
        assertThat(query("SELECT " + Sql.string(text))).containsExactly(text);
    }
}
