package io.driftscope.report.explain;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.Cause;
import io.driftscope.explain.CauseAmounts;
import io.driftscope.explain.Contribution;
import io.driftscope.explain.Explanation;
import io.driftscope.explain.Split;
import io.driftscope.explain.blame.Blame;
import io.driftscope.report.Figures;
import io.driftscope.task.Plural;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what a lookup's change did to a metric. */
record LookupStory(Explanation explanation, Contribution contribution) {
    Answer answer() {
        ExplanationPhrases wording = new ExplanationPhrases(explanation);
        Optional<Blame> blame = contribution.blame();
        Split split = explanation.splits().get(0);
        long rows = split.overall().entries().stream()
                .filter(entry -> entry.cause() == Cause.LOOKUP)
                .mapToLong(CauseAmounts.Entry::rows)
                .sum();
        return new Answer(
                "The lookup ",
                blame.flatMap(found -> found.commit().lookup())
                        .map(lookup -> Figures.printable(lookup.table().name()))
                        .orElse("table"),
                " changed"
                        + blame.map(found -> (found.undone()
                                                ? ", losing the commit "
                                                : found.others() > 0 ? " over several commits, one of them " : " ")
                                        + wording.atBy(found.commit()))
                                .orElse("")
                        + ": " + Plural.of(rows, "row") + (rows == 1 ? " gets" : " get") + " other values"
                        + effect(split) + ".");
    }

    /** Whether it moved more than the table's own rows did. */
    boolean leads() {
        Split split = explanation.splits().get(0);
        return (split.groups().isEmpty()
                                ? List.of(split.overall())
                                : split.groups().values())
                        .stream()
                                .flatMap(ledger -> ledger.entries().stream())
                                .mapToDouble(entry -> (entry.cause() == Cause.LOOKUP ? 1 : -1)
                                        * entry.amount().abs().doubleValue())
                                .sum()
                > 0;
    }

    private String effect(Split split) {
        if (split.role() != Split.Role.METRIC) {
            return "";
        }
        Function<CauseAmounts, BigDecimal> amount = ledger -> ledger.amount(Cause.LOOKUP);
        List<Map.Entry<List<@Nullable String>, CauseAmounts>> groups = split.groups().entrySet().stream()
                .filter(group -> amount.apply(group.getValue()).signum() != 0)
                .sorted(Comparator.comparing(group -> amount.apply(group.getValue())))
                .toList();
        if (groups.isEmpty()) {
            return " (" + ExplanationPhrases.signed(amount.apply(split.overall()), split.measure()) + ")";
        }
        return Stream.of(groups.get(0), groups.get(groups.size() - 1))
                .distinct()
                .map(group -> group.getKey().stream().map(Figures::key).collect(joining(" / ")) + " "
                        + ExplanationPhrases.signed(amount.apply(group.getValue()), split.measure()))
                .collect(joining(
                        ", ",
                        " (",
                        groups.size() > 2 ? ", and " + Plural.of(groups.size() - 2L, "more group") + ")" : ")"));
    }
}
