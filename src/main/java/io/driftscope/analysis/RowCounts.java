package io.driftscope.analysis;

import io.driftscope.compute.Cost;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.changes.ChangeKind;
import io.driftscope.compute.changes.Matching;
import io.driftscope.compute.remote.EngineRows;
import io.driftscope.compute.remote.RemoteTable;
import io.driftscope.engine.sql.ChangesSql;
import io.driftscope.engine.sql.Query;
import io.driftscope.question.Question;
import io.driftscope.rows.ChangeSummary;
import io.driftscope.rows.ChangedRows;
import io.driftscope.rows.RowQuestion;
import io.driftscope.rows.Tolerance;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import io.driftscope.verify.Assessment;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The row changes of a question, counted for verification: here, or on the session's engine.
 *
 * @param counts in the order of {@link ChangesSql#KINDS}
 */
public record RowCounts(List<Long> counts, Assessment assessment, Cost cost) {
    public static RowCounts of(
            TableSession session, Comparison comparison, Matching matching, Question question, Progress progress) {
        if (session.remote().isPresent()) {
            RemoteTable remote = session.remote().get();
            long start = System.nanoTime();
            Query query = new EngineRows(session, comparison, matching, Optional.empty())
                    .counts(question, remote.target(), progress);
            List<Long> counts = remote.engine().query(query.sql(), progress).rows().get(0).stream()
                    .skip(1)
                    .limit(ChangesSql.KINDS.size())
                    .map(count -> Long.valueOf(String.valueOf(count)))
                    .toList();
            Cost cost = remote.cost(start);
            return new RowCounts(counts, Assessment.of(comparison.b().table()).ranOn(cost), cost);
        }
        ChangedRows rows = new ChangedRows(session, RowQuestion.of(comparison, matching, question, Tolerance.NONE));
        ChangeSummary summary = rows.summarise(progress);
        return new RowCounts(
                Stream.of(ChangeKind.INSERTED, ChangeKind.DELETED, ChangeKind.UPDATED)
                        .map(summary::count)
                        .toList(),
                Assessment.ofRows(comparison, summary.facts(), summary.keyNames(), rows.repeatedKeys(progress)),
                summary.cost());
    }
}
