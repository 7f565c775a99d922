package io.driftscope.analysis;

import io.driftscope.compute.changes.Matching;
import io.driftscope.question.Question;
import io.driftscope.settings.EngineSettings;
import io.driftscope.settings.Settings;
import io.driftscope.table.Comparison;
import io.driftscope.verify.Policy;
import java.time.Instant;

/**
 * A question resolved against one reading of the settings and of the clock.
 *
 * @param given what the question itself says about the rows; {@link #rows} has what is in force
 * @param now the moment that {@code now()} and {@code current_date} stand for
 */
public record Analysis(Comparison comparison, Question question, RowOptions given, Settings settings, Instant now) {
    /** The key, ignored columns and event time: the question's own, else its KPI's, else the table's. */
    public RowOptions rows() {
        return given.resolve(settings, comparison, question);
    }

    /** Of every table that the question reads. */
    public Policy policy() {
        return EngineSettings.policy(settings, comparison);
    }

    public Analysis with(Question other) {
        return new Analysis(comparison, other, given, settings, now);
    }

    public Analysis with(Comparison other) {
        return new Analysis(other, question, given, settings, now);
    }

    public Analysis with(Matching other) {
        return new Analysis(comparison, question, new RowOptions(other, given.eventTime()), settings, now);
    }

    /** With every snapshot named by its id, so that it gives the same figures at any later time. */
    public AnalysisSpec pinned() {
        return AnalysisSpec.of(comparison, question, given.matching(), given.eventTime());
    }
}
