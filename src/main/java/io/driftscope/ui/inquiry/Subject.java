package io.driftscope.ui.inquiry;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.diff.ColumnRoles;
import io.driftscope.diff.TableSession;
import io.driftscope.evidence.Moments;
import io.driftscope.question.Question;
import io.driftscope.timeline.Timeline;

/**
 * What the window is asking.
 *
 * @param metric the position of the metric that is shown
 */
public record Subject(TableSession session, Comparison comparison, Question question, int metric) {
    public Subject {
        metric = Math.min(metric, question.metrics().size() - 1);
    }

    public Subject with(Comparison other) {
        return new Subject(session, other, question, metric);
    }

    public Subject with(Question other) {
        return new Subject(session, comparison, other, metric);
    }

    public Subject showing(int otherMetric) {
        return new Subject(session, comparison, question, otherMetric);
    }

    public OpenTable table() {
        return session.table();
    }

    public Timeline timeline() {
        return session.timeline();
    }

    public Moments moments() {
        return new Moments(question.zone());
    }

    public ColumnRoles columns() {
        return new ColumnRoles(comparison.schemaB());
    }

    boolean hasSameAnswerAs(Subject other) {
        return equals(other.showing(metric));
    }

    public Subject in(TableSession other) {
        return new Subject(other, comparison, question, metric);
    }
}
