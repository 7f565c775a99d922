package io.driftscope.findings.detect.revision;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.TableForm;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.Workspace;
import io.driftscope.findings.shape.TableShape;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The least that a revision of aggregates or of a reference table must amount to, however rare revisions are. */
final class RevisionFloors {
    /** The share of the entities whose rows make a finding. */
    private static final double MIN_ENTITIES = 0.04;
    /** The share of a reference table's rows, or of a column's sum, that makes one. */
    private static final double MIN_SHARE = 0.01;
    /** Fewer rows are a correction by hand. */
    private static final int MIN_ROWS = 3;

    private static final int MIN_RELABELLED_ROWS = 5;
    private static final int ALWAYS_ENOUGH_ROWS = 20;
    /** Reference tables are completed all the time, so it takes this share of their rows added or filled in. */
    private static final double MIN_ADDED_SHARE = 0.05;

    private static final int ALWAYS_ENOUGH_ADDED_ROWS = 1_000;
    /** Copies must be this share of the rows that came with them, as a natural key may repeat by chance. */
    private static final double MIN_COPIES_SHARE = 0.1;
    /** The share of a period's sum by which closed periods must move. */
    private static final double MIN_OLD_MASS = 0.1;
    /** The same where the newest periods count too. */
    private static final double MIN_MASS = 0.25;
    /** Counts must move by this much as well. */
    private static final double MIN_COUNT = 100;
    /** A period's sum is taken from this many, as that of a fading series' last few would make trifles alarming. */
    private static final int MASS_PERIODS = 400;

    private static final int RECENT_PERIODS = 14;
    /** From these ages on, in periods, rows are late and NULLs are no longer expected to be filled. */
    private static final int SERIES_LATE = 3;

    private static final int REFERENCE_LATE = 30;
    private static final int SERIES_FILLED = 14;
    private static final int REFERENCE_FILLED = 60;

    private final TableHistory history;
    private final TableShape shape;
    private final Map<Integer, Map<TableColumn, Double>> sums = new HashMap<>();

    RevisionFloors(TableHistory history) {
        this.history = history;
        this.shape = history.shape();
    }

    /** The age in periods from which such changes are revisions at all. */
    int youngest(Revisions revisions) {
        if (revisions.kind() == RowKind.INSERTED) {
            return shape.hasEntities() ? SERIES_LATE : REFERENCE_LATE;
        } else if (revisions.updates().contains(UpdateKind.FILLED)) {
            return shape.hasEntities() ? SERIES_FILLED : REFERENCE_FILLED;
        }
        return 0;
    }

    double rows(Revisions revisions, Load load) {
        double few = shape.hasEntities()
                ? Math.max(1, MIN_ENTITIES * shape.facts().entities())
                : Math.min(
                        ALWAYS_ENOUGH_ROWS,
                        Math.max(MIN_ROWS, MIN_SHARE * shape.facts().rows()));
        double added = Math.max(few, MIN_ADDED_SHARE * shape.facts().rows());
        return switch (revisions.kind()) {
            case COPY, REMOVED_COPY ->
                shape.hasEntities()
                        ? 1
                        : Math.max(
                                MIN_ROWS,
                                MIN_COPIES_SHARE * history.profile(load).rows(RowKind.INSERTED));
            case DELETED -> few;
            case INSERTED -> shape.hasEntities() ? Math.max(MIN_ROWS, few) : Math.min(ALWAYS_ENOUGH_ADDED_ROWS, added);
            case UPDATED -> {
                if (revisions.updates().contains(UpdateKind.FILLED)) {
                    yield Math.max(MIN_RELABELLED_ROWS, added);
                }
                yield shape.form() == TableForm.TIME_SERIES ? Math.max(MIN_RELABELLED_ROWS, few) : few;
            }
        };
    }

    /** Of the sum of the differences' sizes. It reads rows, so ask for it last. */
    double mass(TableColumn measure, Load load, boolean ofOldPeriods) {
        double sum = requireNonNull(
                sums.computeIfAbsent(load.index(), index -> sumsBefore(load)).get(measure));
        double share = !shape.hasEntities() ? MIN_SHARE : ofOldPeriods ? MIN_OLD_MASS : MIN_MASS;
        return Math.max(share * sum, measure.kind() == TableColumn.Kind.WHOLE ? MIN_COUNT : 0);
    }

    /**
     * Of one period in a time series, and otherwise of the table. A measure that is mostly zero comes in bursts, so it
     * has no usual period, and {@link #MIN_MASS} of its whole sum must move.
     */
    private Map<TableColumn, Double> sumsBefore(Load load) {
        boolean byPeriod = shape.form() == TableForm.TIME_SERIES;
        double periodDays = shape.facts().periodDays();
        long reached = history.dayReachedBefore(load);
        String recent = "_day > " + (reached - (long) Math.ceil(RECENT_PERIODS * periodDays));
        String period = shape.facts().keyedByDay()
                ? "_day"
                : shape.time().map(time -> time.column().slot()).orElse("_day");
        String figures = shape.measures().stream()
                .map(measure -> Sql.fill(
                        byPeriod ? """
                        greatest(0, ${sum} / count(DISTINCT ${period}),
                          ${sum} FILTER (${recent}) / nullif(count(DISTINCT ${period}) FILTER (${recent}), 0),
                          CASE WHEN median(abs(${value})) = 0 THEN ${sum} * ${sparse} END)""" : "coalesce(${sum}, 0)",
                        Map.of(
                                "sparse",
                                Double.toString(MIN_MASS / MIN_OLD_MASS),
                                "value",
                                Slots.finite(measure.slot()),
                                "sum",
                                "sum(abs(" + Slots.finite(measure.slot()) + "))",
                                "period",
                                period,
                                "recent",
                                recent)))
                .collect(joining(", "));
        Optional<DayRange> days = Optional.of(
                        DayRange.ofEpochDays(reached - (long) Math.ceil(MASS_PERIODS * periodDays), reached))
                .filter(range -> byPeriod);
        return history.workspace()
                .one("SELECT " + figures + " FROM (" + history.held(load.start(), days, load) + ")", row -> {
                    Map<TableColumn, Double> read = new HashMap<>();
                    for (int index = 0; index < shape.measures().size(); index++) {
                        read.put(
                                shape.measures().get(index),
                                Workspace.numberOrZero(row, index + 1)
                                        * history.profile(load).rate());
                    }
                    return read;
                });
    }
}
