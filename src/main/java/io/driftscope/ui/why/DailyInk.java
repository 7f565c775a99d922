package io.driftscope.ui.why;

import io.driftscope.compute.metric.Measure;
import io.driftscope.findings.Course;
import io.driftscope.findings.daily.DailyMetric;
import io.driftscope.ui.kit.Controls;
import java.math.BigDecimal;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.shape.Rectangle;

/** What the shapes in the chart of a metric by day stand for. */
enum DailyInk {
    IN_A("Already in A", "in-a"),
    NEW("New since A", "new-day"),
    FINDING("Affected", "found"),
    WITHOUT("Without the finding", "ghost"),
    AT_A("At A", "ghost"),
    USUAL("Usual range", "usual");

    private final String title;
    private final String style;

    DailyInk(String title, String style) {
        this.title = title;
        this.style = style;
    }

    static DailyInk of(DailyMetric.Day day) {
        // Once a fault is repaired, B's rows are sound, and only the outline of the day at A shows it.
        return day.finding()
                        .filter(finding -> finding.course().state() != Course.State.REPAIRED)
                        .isPresent()
                ? FINDING
                : ordinary(day);
    }

    static DailyInk ordinary(DailyMetric.Day day) {
        return day.inA() ? IN_A : NEW;
    }

    boolean isUsedOn(DailyMetric.Day day, Measure measure) {
        boolean hasExcess = hasExcess(day, measure.absentIsZero());
        return switch (this) {
            case IN_A, NEW, FINDING -> of(day) == this || (hasExcess && ordinary(day) == this);
            case WITHOUT -> !hasExcess && day.withoutFinding().isPresent();
            case AT_A ->
                !hasExcess && day.withoutFinding().isEmpty() && ghost(day).isPresent();
            case USUAL -> day.usual().isPresent();
        };
    }

    String title() {
        return title;
    }

    Node sample() {
        return Controls.styled(new Rectangle(9, 9), style);
    }

    String style() {
        return style;
    }

    /** What a finding's day is set against: its value without the finding or, failing that, at A. */
    static Optional<BigDecimal> ghost(DailyMetric.Day day) {
        return day.withoutFinding()
                .or(() -> day.atA()
                        .filter(value ->
                                day.finding().isPresent() && day.change().moved()));
    }

    /** Whether the day's bar has outgrown what it is set against, which is then drawn as its lower part. */
    static boolean hasExcess(DailyMetric.Day day, boolean hasBars) {
        return hasBars
                && of(day) == FINDING
                && ghost(day)
                        .flatMap(other -> day.atB()
                                .filter(value -> value.signum() == other.signum()
                                        && value.abs().compareTo(other.abs()) > 0))
                        .isPresent();
    }
}
