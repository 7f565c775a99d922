package io.driftscope.compute.changes;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.BoundQuestion;
import io.driftscope.compute.SessionState;
import io.driftscope.compute.Values;
import io.driftscope.duckdb.Sql;
import io.driftscope.question.Question;
import io.driftscope.scan.Relation;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.scan.schema.RowColumns;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A question's first metric, with its filters and lookups, computed over any rows that have the table's columns. */
public final class MetricOverRows {
    private final SessionState state;
    private final RowLayout layout;
    private final BoundQuestion question;
    private final Progress progress;

    MetricOverRows(SessionState state, RowLayout layout, BoundQuestion question, Progress progress) {
        this.state = state;
        this.layout = layout;
        this.question = question;
        this.progress = progress;
    }

    /** The table's own columns and fields that the question reads. */
    public List<RowPath> paths() {
        return question.b().columns().stream()
                .flatMap(column -> layout.sourceOf(column).stream())
                .toList();
    }

    /**
     * The metric as text.
     *
     * @param side A or B, whose lookups are joined
     * @param value SQL for each of the {@link #paths} among the rows
     */
    public @Nullable String of(Version side, String rows, Function<RowPath, String> value) {
        List<BoundColumn> columns = question.b().columns();
        String slots = IntStream.range(0, columns.size())
                .mapToObj(position -> {
                    BoundColumn column = columns.get(position);
                    String own = layout.sourceOf(column)
                            .map(path -> "TRY_"
                                    + Sql.cast(
                                            value.apply(path),
                                            column.field().shape().sqlType()))
                            .orElseGet(() -> RowColumns.fallbackOf(column));
                    return ", " + own + " AS " + BoundColumn.slot(position);
                })
                .collect(joining());
        String joined = "SELECT * FROM (SELECT 0 AS " + Relation.SLICE + slots + " FROM (" + rows + "))"
                + state.lookups()
                        .joins((side.equals(question.b().version()) ? question.b() : question.a()).lookups(), progress);
        return Values.query(
                        state.database(),
                        question.expressions(Question.Part.METRIC).subList(0, 1),
                        "FROM (" + question.keyedRows(joined) + ")",
                        progress)
                .get(0)
                .get(0);
    }
}
