package io.driftscope.report;

import static java.util.stream.Collectors.joining;

import io.driftscope.analysis.RowCounts;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.Matching;
import io.driftscope.compute.remote.EngineRows;
import io.driftscope.compute.remote.RemoteTable;
import io.driftscope.engine.sql.ChangesSql;
import io.driftscope.engine.sql.TypedRows;
import io.driftscope.question.Question;
import io.driftscope.table.Comparison;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The changed rows as an engine gives them: their counts, and the first page. */
public record EngineChanges(RowCounts counts, Grid firstRows) {
    private record Written(String sql, int keyColumns, List<String> names) {}

    public static EngineChanges of(
            TableSession session,
            RemoteTable remote,
            Comparison comparison,
            Matching matching,
            Question question,
            int limit,
            Progress progress) {
        Question filters = new Question(List.of(), List.of(), question.filters(), question.zone());
        Written written = new EngineRows(session, comparison, matching, Optional.empty())
                .with(
                        filters,
                        progress,
                        rows -> new Written(
                                ChangesSql.firstRows(rows, remote.target(), limit),
                                rows.key().size(),
                                Stream.concat(rows.key().stream(), rows.compared().stream())
                                        .map(TypedRows.Value::name)
                                        .toList()));
        return new EngineChanges(
                RowCounts.of(session, comparison, matching, filters, progress),
                new Grid(
                        Stream.concat(Stream.of("change"), written.names().stream())
                                .map(Grid.Column::text)
                                .toList(),
                        remote.engine().query(written.sql(), progress).rows().stream()
                                .map(row -> cells(row, written))
                                .toList()));
    }

    private static List<Grid.Cell> cells(List<@Nullable String> row, Written written) {
        String kind = String.valueOf(row.get(0));
        List<String> texts = new ArrayList<>(row.subList(0, 1 + written.keyColumns()).stream()
                .map(Figures::key)
                .toList());
        for (int at = 1 + written.keyColumns(); at < row.size(); at += 2) {
            String before = Figures.key(row.get(at));
            String after = Figures.key(row.get(at + 1));
            texts.add(
                    kind.equals("deleted")
                            ? before
                            : kind.equals("inserted") || before.equals(after) ? after : before + " → " + after);
        }
        return texts.stream().map(Grid.Cell::of).toList();
    }

    public String sentence() {
        return IntStream.range(0, ChangesSql.KINDS.size())
                        .mapToObj(i -> Figures.count(counts.counts().get(i)) + " " + ChangesSql.KINDS.get(i))
                        .collect(joining(", "))
                + ". The engine sent the first " + Plural.of(firstRows.rows().size(), "row") + ".";
    }
}
