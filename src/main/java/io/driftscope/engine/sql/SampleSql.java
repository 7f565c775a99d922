package io.driftscope.engine.sql;

import io.driftscope.engine.sql.expression.Translator;
import io.driftscope.question.Question;
import io.driftscope.question.Term;
import java.util.ArrayList;
import java.util.List;

/** SQL on the first rows of a table, which guides a guess and yields no figure. */
public final class SampleSql {
    private static final int ROWS = 80_000;

    private SampleSql() {}

    /** One row: how many rows were seen, and then the number of values of each dimension. */
    public static String distinctValues(TypedQuestion question, Target target) {
        TypedSide side = question.b().version().snapshot().isPresent() ? question.b() : question.a();
        Translator translator = new Translator(target, side, question.question().zone());
        List<String> values = new ArrayList<>();
        List<String> counts = new ArrayList<>(List.of("count(*) AS row_count"));
        for (Term term : question.terms(Question.Part.DIMENSION)) {
            String name = "d" + values.size();
            values.add(translator
                            .result(term, side.typing().typeOf(term.expression()))
                            .sql() + " AS " + name);
            counts.add("count(DISTINCT " + name + ") AS " + name);
        }
        return "SELECT " + String.join(", ", counts) + " FROM (\n"
                + String.join("\n", Statement.select(values, translator.source().clauses(List.of()))) + "\nLIMIT "
                + ROWS + ") first_rows";
    }
}
