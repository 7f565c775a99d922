package io.driftscope.explain;

import io.driftscope.diff.MetricDiff;
import io.driftscope.question.Question;
import java.util.List;
import java.util.stream.Stream;

/**
 * The changed rows by some dimensions, and where among those they sit.
 *
 * @param table the metric's parts and then the count of rows, by the searched dimensions
 */
record Search(Candidates candidates, ChangedRows changed, MetricDiff table, Locator.Located located) {
    /** Columns of many values, such as a shop's number, are costly, and so are tried only where the others find nothing. */
    static Search of(Inquest inquest, List<String> measures, long tableRows) {
        Search usual = by(inquest, Candidates.of(inquest, measures, tableRows));
        if (inquest.onlyOwnDimensions() || !usual.isUnplaced()) {
            return usual;
        }
        Candidates finer = Candidates.finer(inquest, measures, tableRows, usual.candidates());
        if (finer.searched().isEmpty()) {
            return usual;
        }
        Search second = by(inquest, finer);
        return second.located().findings().stream()
                        .limit(1)
                        .anyMatch(finding -> finding.place().isSegment())
                ? second
                : usual;
    }

    private static Search by(Inquest inquest, Candidates candidates) {
        ChangedRows changed = inquest.engine()
                .map(engine -> new EngineEffects(inquest, engine, candidates.searched()).summary())
                .orElseGet(() ->
                        inquest.withRows(access -> new Effects(access, inquest, candidates.searched()).summary()));
        MetricDiff table = inquest.diff(
                Stream.concat(inquest.parts().parts().stream(), Stream.of(Question.ROW_COUNT))
                        .toList(),
                changed.cells().isEmpty() ? List.of() : candidates.searched());
        return new Search(candidates, changed, table, new Locator(inquest, table, changed).locate());
    }

    /** New rows that are spread evenly are an ordinary load. */
    private boolean isUnplaced() {
        List<Finding> findings = located.findings();
        return !findings.isEmpty()
                && !findings.get(0).is(Cause.NEW)
                && findings.get(0).rows() > 1
                && findings.stream().noneMatch(finding -> finding.place().isSegment());
    }
}
