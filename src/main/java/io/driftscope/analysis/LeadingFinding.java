package io.driftscope.analysis;

import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.explain.Explanation;
import io.driftscope.findings.Finding;
import io.driftscope.findings.FindingsReport;
import io.driftscope.question.Question;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Puts first the finding that the question is about. The overview opens a finding from just before its run, with a
 * metric that it moves and its segment as the filter. A later finding may well move that metric further.
 */
public final class LeadingFinding {
    private LeadingFinding() {}

    public static Explanation first(Explanation all) {
        FindingsReport report = all.findings();
        return report.all()
                .filter(finding -> isAskedAbout(finding, all.diff()))
                .findFirst()
                .map(finding -> all.withFindings(leading(report, finding)))
                .orElse(all);
    }

    private static boolean isAskedAbout(Finding finding, MetricDiff diff) {
        Question asked = diff.question();
        Question rows = Question.countingRows(asked.zone());
        Question own = FindingQuestions.about(finding, diff.comparison(), rows).orElse(rows);
        Set<String> filters = new HashSet<>(own.filters());
        filters.addAll(finding.evidence().segment().filters());
        return finding.began().change().a().id().equals(diff.comparison().a().id())
                && asked.metrics().equals(own.metrics())
                && own.dimensions().containsAll(asked.dimensions())
                && filters.equals(Set.copyOf(asked.filters()));
    }

    private static FindingsReport leading(FindingsReport report, Finding first) {
        Predicate<Finding> isOther = finding -> !finding.equals(first);
        return new FindingsReport(
                Stream.concat(Stream.of(first), report.findings().stream().filter(isOther))
                        .toList(),
                report.otherFindings().stream().filter(isOther).toList(),
                report.intended(),
                report.baseline(),
                report.routine(),
                report.roles(),
                report.notes(),
                report.cost());
    }
}
