package io.driftscope.report.explain;

import io.driftscope.compute.changes.Cause;
import io.driftscope.explain.Contribution;
import io.driftscope.explain.Explanation;
import io.driftscope.explain.Place;
import io.driftscope.explain.blame.Blame;
import io.driftscope.explain.pattern.Diagnosis;
import io.driftscope.explain.pattern.Diagnosis.Fact;
import io.driftscope.report.Figures;
import io.driftscope.task.Plural;
import java.util.Locale;
import java.util.Optional;

/**
 * A diagnosis in plain words.
 *
 * @param began empty if no commit was found
 */
public record PatternText(String title, String category, String evidence, String began, String nextStep) {
    public static PatternText of(Explanation explanation, Diagnosis diagnosis) {
        ExplanationPhrases wording = new ExplanationPhrases(explanation);
        return new PatternText(
                title(diagnosis.kind()),
                diagnosis.category().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                Figures.printable(evidence(explanation, diagnosis)),
                diagnosis
                        .began()
                        .map(author -> (diagnosis.kind() == Diagnosis.Kind.ROLLBACK
                                        ? "The commit was made "
                                        : "It began ")
                                + wording.atBy(author)
                                + (author.ranNewCode() ? ", whose code had changed since its run before." : "."))
                        .orElse(""),
                nextStep(explanation, diagnosis));
    }

    private static String title(Diagnosis.Kind kind) {
        return switch (kind) {
            case REPLAYED_BATCH -> "A replayed batch";
            case LATE_ARRIVALS -> "Late arrivals";
            case DROPPED_PARTITION -> "A dropped partition";
            case NULL_FLOOD -> "A flood of NULLs";
            case DELETED_ROWS -> "Deleted rows";
            case RESTATEMENT -> "A restatement";
            case RELABELLED_CATEGORY -> "A relabelled category";
            case UNIT_CHANGE -> "A change of unit";
            case SCHEMA_CHANGE -> "A schema change";
            case ROLLBACK -> "A rollback";
            case EMPTY_REWRITE -> "A rewrite that changed nothing";
        };
    }

    private static String evidence(Explanation explanation, Diagnosis diagnosis) {
        Optional<Contribution> finding = diagnosis.finding();
        String count = Plural.of(diagnosis.rows(), "row");
        String rows = count
                + finding.map(Contribution::place)
                        .filter(Place::isSegment)
                        .map(place -> " in " + new ExplanationPhrases(explanation).place(place))
                        .orElse("");
        String days = finding.flatMap(Contribution::days)
                .map(range -> ", dated " + ExplanationPhrases.days(range))
                .orElse("");
        String column = diagnosis.fact(Fact.COLUMN);
        String key = String.join(", ", explanation.basis().key());
        return switch (diagnosis.kind()) {
            case REPLAYED_BATCH ->
                (finding.filter(found -> found.is(Cause.DUPLICATE)).isPresent() ? "B" : "A") + " has " + rows
                        + " with a repeated " + key + days + ".";
            case LATE_ARRIVALS -> rows + " came for days that A had already moved past" + days + ".";
            case DROPPED_PARTITION -> count + " went, and B has none left in " + diagnosis.fact(Fact.PARTITION) + ".";
            case NULL_FLOOD -> column + " is newly NULL in " + count + ".";
            case DELETED_ROWS ->
                diagnosis.emptiedTable()
                        ? "The table lost " + count + ", and B has no rows at all."
                        : rows + " went, and B has no other copy" + days + ".";
            case RESTATEMENT ->
                rows
                        + (finding.flatMap(Contribution::blame)
                                        .flatMap(Blame::origin)
                                        .isPresent()
                                ? " went back to earlier values"
                                : finding.flatMap(Contribution::cause).isPresent()
                                        ? " got other values"
                                        : " changed, counting inserts and deletes")
                        + days + ".";
            case RELABELLED_CATEGORY ->
                column + " went from " + Figures.key(diagnosis.fact(Fact.FROM)) + " to "
                        + Figures.key(diagnosis.fact(Fact.TO)) + " in " + count + ".";
            case UNIT_CHANGE ->
                "The values of " + rows + " are, on average, " + diagnosis.fact(Fact.FACTOR) + " times those at A.";
            case SCHEMA_CHANGE ->
                "At A, " + column + " is " + diagnosis.fact(Fact.FROM) + "; at B it is " + diagnosis.fact(Fact.TO)
                        + ".";
            case ROLLBACK ->
                "The table was set back past a commit that A has"
                        + (diagnosis.rows() > 0 ? ", which had changed " + rows : "") + ".";
            case EMPTY_REWRITE -> "Files were replaced, and A and B hold the very same rows.";
        };
    }

    private static String nextStep(Explanation explanation, Diagnosis diagnosis) {
        boolean repaired = diagnosis.finding().flatMap(explanation::fault).equals(Optional.of(Explanation.Fault.A));
        String correct = "Correct any figure that was taken while the fault was in the table";
        return switch (diagnosis.kind()) {
            case REPLAYED_BATCH ->
                (repaired ? correct : "Remove the extra copies")
                        + ", and make the load merge on the key, so that a rerun adds nothing.";
            case LATE_ARRIVALS ->
                "Refresh what was built from those days, and check that incremental models look back far enough.";
            case DROPPED_PARTITION ->
                "If retention did not do it, look for an overwrite with empty input, and reload the partition before A expires.";
            case NULL_FLOOD -> "Look upstream for a renamed field, a failed cast or a join that no longer matches.";
            case DELETED_ROWS ->
                repaired
                        ? correct + "."
                        : "Ask the job's owner whether they were meant to go. A still has them until it expires.";
            case RESTATEMENT ->
                repaired
                        ? correct + "."
                        : "Ask the job's owner whether it was meant, and tell those who use the earlier figures.";
            case RELABELLED_CATEGORY -> "Update the filters and mappings that name the old value.";
            case UNIT_CHANGE ->
                repaired
                        ? correct + "."
                        : "Check whether the source switched units, as between cents and dollars, and convert on loading.";
            case SCHEMA_CHANGE -> "Check that the queries that name this column still read what they should.";
            case ROLLBACK -> "Ask why it was rolled back, and refresh whatever read the table in between.";
            case EMPTY_REWRITE -> "Nothing: if a dashboard moved, the reason lies in another commit or another table.";
        };
    }
}
