package io.driftscope.engine.sql;

import io.driftscope.question.Question;
import io.driftscope.question.Term;
import java.util.List;

/**
 * A question that is ready to be written in an engine's SQL.
 *
 * @param remarks a sentence on each column that differs between the sides
 */
public record TypedQuestion(Question question, List<Term> terms, TypedSide a, TypedSide b, List<String> remarks) {
    public List<Term> terms(Question.Part part) {
        return terms.stream().filter(term -> term.part() == part).toList();
    }

    public List<TypedSide> sides() {
        return List.of(a, b);
    }

    public boolean isAcrossTables() {
        return !a.version().sharesTableWith(b.version());
    }
}
