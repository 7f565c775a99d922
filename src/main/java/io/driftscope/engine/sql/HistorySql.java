package io.driftscope.engine.sql;

import io.driftscope.engine.sql.expression.Translator;
import io.driftscope.question.Question;
import io.driftscope.question.Term;
import java.util.List;
import java.util.stream.IntStream;

/** The SQL of one metric at many versions: a row for each, with its position and the value. */
public final class HistorySql {
    private HistorySql() {}

    /** Each question is bound to one version, as its side B. */
    public static String of(List<TypedQuestion> versions, Target target) {
        return String.join(
                        "\n",
                        Statement.unionAll(IntStream.range(0, versions.size())
                                .mapToObj(i -> {
                                    TypedQuestion question = versions.get(i);
                                    Translator side = new Translator(
                                            target,
                                            question.b(),
                                            question.question().zone());
                                    Term metric =
                                            question.terms(Question.Part.METRIC).get(0);
                                    return Statement.select(
                                            List.of(
                                                    i + " AS point",
                                                    side.result(
                                                                            metric,
                                                                            side.typing()
                                                                                    .typeOf(metric.expression()))
                                                                    .sql() + " AS metric"),
                                            side.source().clauses(side.filters(question.terms(Question.Part.FILTER))));
                                })
                                .toList()))
                + "\n";
    }
}
