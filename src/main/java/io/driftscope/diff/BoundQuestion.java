package io.driftscope.diff;

import static java.util.stream.Collectors.joining;

import io.driftscope.catalog.Comparison;
import io.driftscope.duckdb.CommonType;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Expression;
import io.driftscope.question.Question;
import io.driftscope.question.Term;
import io.driftscope.scan.SchemaChange;
import java.util.List;
import java.util.stream.IntStream;

/** A question whose names are resolved on both sides, and whose terms refer to columns by slot. */
record BoundQuestion(
        Comparison comparison, Question question, List<Term> terms, Side a, Side b, List<SchemaChange> schemaChanges) {
    List<Term> terms(Question.Part part) {
        return terms.stream().filter(term -> term.part() == part).toList();
    }

    List<Expression> expressions(Question.Part part) {
        return terms(part).stream().map(Term::expression).toList();
    }

    /** A name can mean a number on one side and text on the other. Groups are paired in a type that holds both. */
    CommonType commonType(Expression dimension) {
        return CommonType.of(List.of(a.typeOf(dimension), b.typeOf(dimension)));
    }

    boolean boundAlike() {
        return Reading.canShareSlices(comparison) && a.columns().equals(b.columns());
    }

    /** The name of the dimension at this position in the queries that we write. */
    static String key(int position) {
        return "_g" + position;
    }

    List<String> keys() {
        return IntStream.range(0, terms(Question.Part.DIMENSION).size())
                .mapToObj(BoundQuestion::key)
                .toList();
    }

    /** The rows of a relation that pass the filters, with the dimensions added under their keys. */
    String keyedRows(String relation) {
        List<Expression> dimensions = expressions(Question.Part.DIMENSION);
        String keys = IntStream.range(0, dimensions.size())
                .mapToObj(i -> ", " + DuckDbRenderer.render(dimensions.get(i)) + " AS " + key(i))
                .collect(joining());
        String where = expressions(Question.Part.FILTER).stream()
                .map(DuckDbRenderer::render)
                .collect(joining(" AND "));
        return "SELECT *" + keys + " FROM (" + relation + ")" + (where.isEmpty() ? "" : " WHERE " + where);
    }
}
