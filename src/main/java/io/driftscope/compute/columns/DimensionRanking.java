package io.driftscope.compute.columns;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.BoundQuestion;
import io.driftscope.compute.BoundSide;
import io.driftscope.compute.SessionState;
import io.driftscope.compute.TableSession;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Expression;
import io.driftscope.question.Question;
import io.driftscope.scan.Relation;
import io.driftscope.scan.SliceSplit;
import io.driftscope.table.Comparison;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Ranks the dimensions of a wide table by how much of a change sits in one of their values. It asks about many at a
 * time: a diff for each would open every file, with the metadata of all its columns, once for each column.
 */
public record DimensionRanking(TableSession session, Comparison comparison, Progress progress) {
    private static final int DIMENSIONS_PER_QUERY = 100;

    /** The question's dimensions, the most informative first. Its one metric must be a sum or a count. */
    public List<String> ranked(Question question) {
        List<String> names = question.dimensions();
        Map<String, Double> concentration = new HashMap<>();
        for (int start = 0; start < names.size(); start += DIMENSIONS_PER_QUERY) {
            progress.report("Screening " + Plural.of(names.size(), "dimension"), (double) start / names.size());
            List<String> some = names.subList(start, Math.min(names.size(), start + DIMENSIONS_PER_QUERY));
            session.withState(
                            progress,
                            state -> concentrations(
                                    state,
                                    state.bind(
                                            comparison, question.with(Question.Part.DIMENSION, some), session.now())))
                    .forEach(found -> concentration.put(some.get(found.getKey()), found.getValue()));
        }
        return names.stream()
                .sorted(Comparator.comparingDouble((String name) -> -concentration.getOrDefault(name, 0.0)))
                .toList();
    }

    /** By the dimension's position: the most by which a value's share of the movement exceeds its share of the rows. */
    private List<Map.Entry<Integer, Double>> concentrations(SessionState state, BoundQuestion question) {
        SliceSplit slices = state.plan(question, progress).split().unshared();
        state.expect(question.a(), slices.onlyA(), question.b(), slices.onlyB(), progress);
        try (Relation a = state.read(question.a(), slices.onlyA(), progress);
                Relation b = state.read(question.b(), slices.onlyB(), progress)) {
            String values = "SELECT _dimension, abs(sum(_amount)) AS _moved, max(_rows) AS _rows FROM ("
                    + totals(question, question.a(), a, "-") + " UNION ALL " + totals(question, question.b(), b, "")
                    + ") GROUP BY _dimension, _value";
            String shares = "SELECT _dimension, _moved / sum(_moved) OVER own - _rows / sum(_rows) OVER own AS _excess"
                    + " FROM (" + values + ") WINDOW own AS (PARTITION BY _dimension)";
            // Rounded, so that the order in which floats were added does not decide between equals.
            return state.database()
                    .query(
                            "SELECT _dimension, round(max(_excess), 9) FROM (" + shares
                                    + ") WHERE isfinite(_excess) GROUP BY _dimension",
                            progress,
                            row -> Map.entry(row.getInt(1), row.getDouble(2)));
        }
    }

    /** A ranking yields no figure, so hashes will do for the values. */
    private static String totals(BoundQuestion question, BoundSide side, Relation rows, String sign) {
        List<Expression> dimensions = question.expressions(Question.Part.DIMENSION);
        String values = IntStream.range(0, dimensions.size())
                .mapToObj(i -> question.commonType(dimensions.get(i))
                        .convert(BoundQuestion.key(i), side.typeOf(dimensions.get(i))))
                .collect(joining("), hash(", "[hash(", ")]"));
        String metric =
                DuckDbRenderer.render(question.expressions(Question.Part.METRIC).get(0));
        return "SELECT _dimension, _value, " + sign + "CAST(coalesce(" + metric + ", 0) AS DOUBLE) AS _amount,"
                + " count(*) AS _rows FROM (SELECT *, unnest(range(" + dimensions.size() + ")) AS _dimension, unnest("
                + values + ") AS _value FROM (" + question.keyedRows(rows.sql()) + ")) GROUP BY _dimension, _value";
    }
}
