package io.driftscope.ui.state;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.analysis.Joins;
import io.driftscope.analysis.RowBrowser;
import io.driftscope.analysis.RowOptions;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.question.PinnedClock;
import io.driftscope.question.Question;
import io.driftscope.report.Moments;
import io.driftscope.settings.Settings;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.timeline.Timeline;
import java.time.Instant;
import java.util.List;

/**
 * What the window is asking.
 *
 * @param metric the position of the metric that is shown
 * @param rowOptions the question's own; {@link #resolvedRowOptions} has those that are in force
 * @param askedAt the moment that {@code now()} stands for in every part of the answer
 */
public record Subject(
        TableSession session,
        Comparison comparison,
        Question question,
        int metric,
        RowOptions rowOptions,
        Instant askedAt) {

    public Subject {
        metric = Math.min(metric, question.metrics().size() - 1);
        // Views start afresh with another session, so it changes only where the moment matters.
        session = PinnedClock.mayBeReadBy(question, Joins.of(comparison)) ? session.at(askedAt) : session;
    }

    /** The first question of a session. */
    public Subject(TableSession session, Comparison comparison, Question question, RowOptions rowOptions) {
        this(session, comparison, question, 0, rowOptions, session.now());
    }

    /** A key of versions does not identify entities, nor the other way round, so a change of timeline drops it. */
    public Subject with(Comparison other) {
        RowOptions options =
                other.isByValidity() == comparison.isByValidity() ? rowOptions : rowOptions.withKey(List.of());
        return new Subject(session, other, question, metric, options, askedAt);
    }

    public Subject with(Question other) {
        return new Subject(session, comparison, other, metric, rowOptions, askedAt);
    }

    public Subject with(RowOptions other) {
        return new Subject(session, comparison, question, metric, other, askedAt);
    }

    public Subject showing(int otherMetric) {
        return new Subject(session, comparison, question, otherMetric, rowOptions, askedAt);
    }

    public Subject at(Instant moment) {
        return new Subject(session, comparison, question, metric, rowOptions, moment);
    }

    /** The key, ignored columns and event time that every view must use. */
    public RowOptions resolvedRowOptions(Settings settings) {
        return analysis(settings).rows();
    }

    public AnalysisSpec stored() {
        return AnalysisSpec.of(comparison, question, rowOptions.matching(), rowOptions.eventTime());
    }

    public boolean readsClock() {
        return PinnedClock.mayBeReadBy(question, Joins.of(comparison));
    }

    /** The two versions without the question, for work that a change of question should not repeat. */
    public RowBrowser browser() {
        return new RowBrowser(session, comparison, question.zone());
    }

    public Analysis analysis(Settings settings) {
        return new Analysis(comparison, question, rowOptions, settings, session.now());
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
        return equals(other.showing(metric).with(rowOptions));
    }

    public Subject in(TableSession other) {
        return new Subject(other, comparison, question, metric, rowOptions, askedAt);
    }
}
