package io.driftscope.report.explain;

import io.driftscope.report.findings.FindingsText;
import io.driftscope.findings.FindingsReport;
import io.driftscope.compute.changes.Cause;
import io.driftscope.explain.Contribution;
import io.driftscope.explain.Explanation;
import io.driftscope.explain.Split;
import io.driftscope.explain.blame.Blame;
import io.driftscope.explain.pattern.Diagnosis;
import io.driftscope.report.Figures;
import io.driftscope.table.Comparison;
import io.driftscope.task.Plural;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * An explanation in a sentence or two.
 *
 * @param place the words to stress, between the other two; may be empty
 */
public record Answer(String lead, String place, String rest) {
    private static final double ALL = 0.995;
    private static final double MOST = 0.5;
    private static final int FEW_DAYS = 3;

    public String text() {
        return lead + place + rest;
    }

    public static Answer plain(String text) {
        return new Answer(text, "", "");
    }

    /** A lookup can move a great deal between groups and nothing in total, so it always gets a sentence of its own. */
    private static Answer ofCauses(Explanation explanation) {
        Optional<Contribution> lookup = explanation.contributions().stream()
                .filter(finding -> finding.is(Cause.LOOKUP))
                .findFirst();
        if (lookup.isEmpty()) {
            return ofRows(explanation);
        }
        Answer story = new LookupStory(explanation, lookup.get()).answer();
        if (explanation.contributions().stream().allMatch(finding -> finding.is(Cause.LOOKUP))) {
            return story;
        }
        Answer rows = ofRows(explanation);
        return new LookupStory(explanation, lookup.get()).leads()
                ? new Answer(story.lead(), story.place(), story.rest() + " The facts changed too. " + rows.text())
                : new Answer(rows.lead(), rows.place(), rows.rest() + " " + story.text());
    }

    private static Answer ofRows(Explanation explanation) {
        ExplanationPhrases wording = new ExplanationPhrases(explanation);
        double schema = explanation.splits().stream()
                .filter(split -> split.role() == Split.Role.METRIC
                        || explanation.contributions().isEmpty())
                .mapToDouble(split -> split.overall().amount(Cause.SCHEMA).abs().doubleValue())
                .sum();
        List<Contribution> own = explanation.contributions().stream()
                .filter(finding -> !finding.is(Cause.LOOKUP))
                .toList();
        double all = schema + own.stream().mapToDouble(Contribution::size).sum();
        Optional<Contribution> first = own.stream().findFirst();
        Optional<Diagnosis> rebound = find(explanation, Diagnosis.Kind.SCHEMA_CHANGE)
                .filter(found -> schema > first.map(Contribution::size).orElse(0.0));
        if (rebound.isPresent()) {
            return new Answer(
                    opening(schema / all, "a schema change: "),
                    Figures.printable(rebound.get().fact(Diagnosis.Fact.COLUMN)),
                    " does not mean the same at A and at B"
                            + rebound.get()
                                    .began()
                                    .map(author -> ", first seen in the commit " + wording.atBy(author))
                                    .orElse("")
                            + ".");
        }
        if (first.isEmpty()) {
            return plain(nothing(explanation, wording));
        }
        return explanation.rebuilt()
                        && first.get().movement().isPresent()
                        && !explanation.generalMovement().equals(OptionalDouble.of(0))
                ? departure(explanation, wording, first.get())
                : finding(
                        explanation,
                        wording,
                        first.get(),
                        all == 0 ? 1 : first.get().size() / all);
    }

    private static String nothing(Explanation explanation, ExplanationPhrases wording) {
        Comparison comparison = explanation.diff().comparison();
        if (comparison.a().equals(comparison.b())) {
            return "A and B are the same snapshot.";
        }
        if (explanation.allChanges() == 0) {
            return "No row changed"
                    + find(explanation, Diagnosis.Kind.EMPTY_REWRITE)
                            .flatMap(Diagnosis::began)
                            .map(author -> ": the commit " + wording.atBy(author) + " only rewrote files")
                            .orElse("")
                    + ".";
        }
        boolean inside =
                explanation.splits().get(0).overall().entries().stream().anyMatch(entry -> entry.rows() > 0);
        return Plural.of(explanation.allChanges(), "row") + " changed, but "
                + (inside ? "in nothing that bears on the metric" : "none inside the filter")
                + find(explanation, Diagnosis.Kind.RELABELLED_CATEGORY)
                        .map(found -> ": " + relabelling(found)
                                + found.began()
                                        .map(author -> " " + wording.atBy(author))
                                        .orElse(""))
                        .orElse("")
                + ".";
    }

    private static Answer departure(Explanation explanation, ExplanationPhrases wording, Contribution finding) {
        OptionalDouble general = explanation.generalMovement();
        long others = explanation.contributions().size() - 1L;
        return new Answer(
                "The rows were rebuilt"
                        + finding.blame()
                                .map(blame -> " " + wording.atBy(blame.commit()))
                                .orElse("") + ", and ",
                wording.place(finding.place()),
                " moved by " + ExplanationPhrases.percent(finding.movement().orElseThrow())
                        + (general.isPresent()
                                ? ", against " + ExplanationPhrases.percent(general.getAsDouble()) + " elsewhere"
                                : "")
                        + "."
                        + (others > 0
                                ? " " + Plural.of(others, "more segment") + (others == 1 ? " stands" : " stand")
                                        + " out."
                                : ""));
    }

    private static Answer finding(
            Explanation explanation, ExplanationPhrases wording, Contribution finding, double share) {
        String what = opening(share, what(explanation, finding));
        String rest = finding.blame()
                        .map(blame -> ": " + story(explanation, wording, finding, blame))
                        .orElse("") + "." + fault(explanation, finding);
        if (finding.place().isSegment()) {
            return new Answer(what + " in ", wording.place(finding.place()), rest);
        }
        boolean even = !explanation.basis().dimensions().isEmpty()
                && finding.place().without().isEmpty()
                && finding.rows() > 1
                && !finding.is(Cause.MOVED)
                && !isDropped(explanation, finding);
        return plain(what + fewDays(explanation, finding) + (even ? ", " + wording.place(finding.place()) : "") + rest);
    }

    private static boolean isDropped(Explanation explanation, Contribution finding) {
        return explanation
                .diagnosesOf(finding)
                .anyMatch(
                        diagnosis -> diagnosis.kind() == Diagnosis.Kind.DROPPED_PARTITION || diagnosis.emptiedTable());
    }

    /** Where no segment holds the rows, their days may. Other phrases name the days already. */
    private static String fewDays(Explanation explanation, Contribution finding) {
        return finding.days()
                .filter(days -> !finding.is(Cause.NEW)
                        && !finding.is(Cause.LATE)
                        && !isDropped(explanation, finding)
                        && ChronoUnit.DAYS.between(days.first(), days.last()) < FEW_DAYS)
                .map(days -> " for " + ExplanationPhrases.days(days))
                .orElse("");
    }

    private static String opening(double share, String what) {
        return share >= ALL
                ? Character.toUpperCase(what.charAt(0)) + what.substring(1)
                : (share >= MOST ? "Mostly " : "Several causes, led by ") + what;
    }

    private static String what(Explanation explanation, Contribution finding) {
        Optional<String> named = explanation
                .diagnosesOf(finding)
                .findFirst()
                .flatMap(diagnosis -> switch (diagnosis.kind()) {
                    case UNIT_CHANGE ->
                        Optional.of("a change of unit (×" + diagnosis.fact(Diagnosis.Fact.FACTOR) + ")");
                    case NULL_FLOOD ->
                        Optional.of(
                                "a flood of NULLs (" + Figures.printable(diagnosis.fact(Diagnosis.Fact.COLUMN)) + ")");
                    case RELABELLED_CATEGORY -> Optional.of("a relabelled category (" + relabelling(diagnosis) + ")");
                    case DROPPED_PARTITION ->
                        Optional.of("a dropped partition"
                                + (finding.place().isSegment()
                                        ? ""
                                        : " (" + Figures.printable(diagnosis.fact(Diagnosis.Fact.PARTITION)) + ")"));
                    case DELETED_ROWS -> Optional.of("an emptied table").filter(text -> diagnosis.emptiedTable());
                    case ROLLBACK -> Optional.of("a rollback");
                    default -> Optional.empty();
                });
        String days = finding.days()
                .map(range -> " for " + ExplanationPhrases.days(range))
                .orElse("");
        return named.or(() -> finding.cause().map(cause -> switch (cause) {
                    case NEW -> "new rows" + days;
                    case LATE -> "late rows" + days;
                    case DUPLICATE, DEDUPLICATED -> "duplicates";
                    case RESTATED, SCHEMA, OTHER -> "restated rows";
                    case MOVED -> "rows that changed group or crossed the filter";
                    case DELETED -> "deleted rows";
                    case LOOKUP -> "a changed lookup";
                }))
                .orElse("replaced rows");
    }

    private static String relabelling(Diagnosis diagnosis) {
        return Figures.printable(diagnosis.fact(Diagnosis.Fact.COLUMN)) + " went from "
                + Figures.key(diagnosis.fact(Diagnosis.Fact.FROM)) + " to "
                + Figures.key(diagnosis.fact(Diagnosis.Fact.TO));
    }

    private static String story(
            Explanation explanation, ExplanationPhrases wording, Contribution finding, Blame blame) {
        if (blame.undone()) {
            return "B lacks the commit " + wording.atBy(blame.commit());
        }
        boolean inserted = finding.cause().filter(Cause::isInsert).isPresent();
        boolean removed = finding.is(Cause.DELETED) || finding.is(Cause.DEDUPLICATED);
        String commit = (blame.others() > 0 ? "over several commits, most " : "") + wording.atBy(blame.commit());
        return blame.origin()
                .filter(origin -> explanation.fault(finding).isPresent())
                .map(origin -> (inserted ? "removed " : removed ? "loaded " : "changed ")
                        + wording.atBy(origin)
                        + (removed ? ", removed " : ", put back ")
                        + commit)
                .orElse((inserted ? "loaded " : removed ? "removed " : "changed ") + commit);
    }

    private static String fault(Explanation explanation, Contribution finding) {
        int sign = finding.amount()
                .filter(amount -> explanation.ofMetric().isPresent()
                        || explanation.measure().display().comparesPeriods())
                .map(BigDecimal::signum)
                .orElse(0);
        OptionalLong copies = explanation.extraCopiesInB();
        return explanation
                .fault(finding)
                .map(side -> {
                    if (side == Explanation.Fault.B) {
                        return sign > 0 ? " B is inflated." : " B holds the fault.";
                    }
                    String left = !finding.is(Cause.DEDUPLICATED) || copies.isEmpty()
                            ? ""
                            : copies.getAsLong() == 0
                                    ? "; B has no duplicates"
                                    : "; B still has " + Plural.of(copies.getAsLong(), "duplicate");
                    return (sign < 0 ? " A was inflated" : sign > 0 ? " A was understated" : " A held the fault") + left
                            + ".";
                })
                .orElse("");
    }

    private static Optional<Diagnosis> find(Explanation explanation, Diagnosis.Kind kind) {
        return explanation.diagnoses().stream()
                .filter(diagnosis -> diagnosis.kind() == kind)
                .findFirst();
    }

    public static Answer of(Explanation explanation) {
        FindingsText text = FindingsText.of(explanation);
        if (!text.findings().isEmpty()) {
            String headline = text.headline();
            String stressed = text.findings().get(0).stressed();
            int at = headline.lastIndexOf(stressed);
            return new Answer(headline.substring(0, at), stressed, headline.substring(at + stressed.length()));
        }
        boolean judged = explanation.findings().baseline().state() != FindingsReport.Baseline.State.NOT_JUDGED;
        Answer causes = ofCauses(explanation);
        return new Answer((judged ? text.headline() + " " : "") + periods(explanation) + causes.lead(), causes.place(), causes.rest());
    }

    /** Which of two compared periods moved. */
    private static String periods(Explanation explanation) {
        List<String> moved = explanation.splits().stream()
                .filter(split ->
                        (split.role() == Split.Role.CURRENT_PERIOD || split.role() == Split.Role.PREVIOUS_PERIOD)
                                && split.overall().change().moved())
                .map(split -> ExplanationPhrases.title(split).toLowerCase(Locale.ROOT) + " moved, by "
                        + Figures.delta(split.overall().change(), split.measure()))
                .toList();
        return moved.isEmpty()
                ? ""
                : moved.size() == 1
                        ? "Only " + moved.get(0) + ". "
                        : "Both periods changed: " + String.join("; ", moved) + ". ";
    }
}
