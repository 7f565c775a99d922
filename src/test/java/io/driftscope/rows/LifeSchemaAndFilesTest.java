package io.driftscope.rows;

import static io.driftscope.testing.Row.row;
import static io.driftscope.testing.TestTable.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.TestTable;
import java.util.List;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class LifeSchemaAndFilesTest extends RowCommandsFixture {
    @Test
    void aRowsLifeSkipsTheCommitsThatLeftItAlone() {
        TestTable table = table("id int, amount int");
        long born = table.append(row(1, 10), row(2, 20));
        table.append(row(3, 30));
        long changed = table.deleteByEquality(List.of("id"), List.of(row(1)), row(1, 11));
        table.compact(any -> true);
        table.alter(schema -> schema.renameColumn("amount", "net"));
        long deleted = table.deleteByPosition(where("id", 1));

        JsonNode life = json("life", table, "--key", "id", "1");
        assertThat(life.findValuesAsText("snapshot")).containsExactly("" + deleted, "" + changed, "" + born);
        assertThat(life.findValuesAsText("change")).containsExactly("deleted", "updated", "inserted");
        assertThat(life.at("/commits/1/changes/0/after/net").asText()).isEqualTo("11");
        assertThat(run("life", table, "--key", "id", "9").out()).contains("is in no snapshot");
        assertThat(run("life", table, "--key", "id", "one").refusal()).contains("one");
        assertThat(run("life", table, "1").refusal()).contains("key");
    }

    @Test
    void columnsAreMatchedByFieldId() {
        TestTable table = table("id int, amount int, note string");
        table.append(row(1, 10, "x"), row(2, 20, "y"));
        table.alter(schema -> schema.renameColumn("amount", "net")
                        .updateColumn("id", Types.LongType.get())
                        .deleteColumn("note"))
                .alter(schema -> schema.addColumn("note", Types.StringType.get()));
        table.append(row(3, null, null));
        table.alter(schema -> schema.addColumn("later", Types.DateType.get()));

        JsonNode result = json("schema", table, "--profile");
        assertThat(result.path("columns")
                        .valueStream()
                        .map(column -> column.at("/changes/0").asText()))
                .containsExactlyInAnyOrder("retyped", "renamed", "dropped", "added");
        assertThat(result.at("/changed_since/0/after/name").asText()).isEqualTo("later");
        assertThat(result.at("/profile/1/after").toString())
                .isEqualTo("{\"rows\":3,\"nulls\":1,\"distinct\":2,\"min\":\"10\",\"max\":\"20\"}");
    }

    @Test
    void aRewriteIsCheckedOnRequest() {
        TestTable table = table("id int, amount int");
        table.append(row(1, 10));
        table.append(row(2, 20));
        table.compact(any -> true);

        JsonNode files = json("files", table);
        assertThat(files.path("removed")).hasSize(2);
        assertThat(files.at("/added/0/rows").asInt()).isEqualTo(2);
        assertThat(files.at("/cost/files_read").asInt()).isZero();
        assertThat(run("files", table, "--check").out()).containsIgnoringCase("no row changed");

        table.copyOnWrite(where("id", 2), row(2, 21));
        assertThat(json("files", table, "--check", "--key", "id")
                        .path("rows_changed")
                        .asInt())
                .isEqualTo(1);
    }
}
