package io.driftscope.evidence.bundle;

import io.driftscope.catalog.Comparison;
import io.driftscope.explain.Authors;
import io.driftscope.explain.Explanation;
import io.driftscope.explain.HistoryReport;
import io.driftscope.explain.Route;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Verification;
import io.driftscope.workspace.Exhibit;
import io.driftscope.workspace.StoredQuestion;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that a bundle says about one question.
 *
 * @param question as it is written down, with the key and the event time that were used
 * @param explanation with nothing withheld: {@link Account} redacts it before it tells any of it
 * @param commits from A to B
 * @param history the metric at those commits, and at a few before A
 * @param listings the rows and query results of the pins that have them
 * @param sql by file name
 * @param omissions what was left out or cut short, in sentences
 */
record Gathered(
        String folder,
        List<Exhibit> exhibits,
        StoredQuestion question,
        Redaction redaction,
        Explanation explanation,
        Deltas deltas,
        Assessment assessment,
        List<Route.Step> commits,
        Authors authors,
        Optional<HistoryReport> history,
        Optional<ChangeFile.Listed> rows,
        Map<Exhibit, ChangeFile.Listed> listings,
        Map<String, String> sql,
        List<String> omissions) {
    Comparison comparison() {
        return explanation.diff().comparison();
    }

    /** Its SQL and its differences would show what the question's redaction leaves out. */
    Optional<Verification> publishedVerification() {
        return assessment.verification().filter(any -> !redaction.changesQuestion());
    }
}
