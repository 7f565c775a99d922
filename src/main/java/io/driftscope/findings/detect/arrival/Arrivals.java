package io.driftscope.findings.detect.arrival;

import io.driftscope.findings.Condition;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.profile.LoadProfile;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The new rows of all loads, or those of them that pass a filter, as series. */
final class Arrivals {
    /** A value is followed if it has this share of some load's rows. */
    private static final double MIN_VALUE_SHARE = 0.003;

    private static final String ROWS = LoadProfile.Figure.ROWS.name();

    private final TableHistory history;
    private final String filter;
    private final List<LoadProfile> profiles;
    /** For each cell, its position in each load's profile, or -1. */
    private final Map<LoadProfile.Cell, int[]> positions = new LinkedHashMap<>();

    Arrivals(TableHistory history) {
        this(history, "true", history.profiles());
    }

    private Arrivals(TableHistory history, String filter, List<LoadProfile> profiles) {
        this.history = history;
        this.filter = filter;
        this.profiles = profiles;
        for (int load = 0; load < profiles.size(); load++) {
            List<LoadProfile.Cell> cells = profiles.get(load).cells();
            for (int cell = 0; cell < cells.size(); cell++) {
                positions
                        .computeIfAbsent(
                                cells.get(cell),
                                known -> IntStream.generate(() -> -1)
                                        .limit(profiles.size())
                                        .toArray())[load] = cell;
            }
        }
    }

    /** Those of these rows that pass a test over the slots, with only the rows and these figures. It may read rows. */
    Arrivals where(String test, List<String> figures) {
        String both = filter.equals("true") ? test : filter + " AND " + test;
        return new Arrivals(history, both, history.profilesWhere(both, figures));
    }

    /** The values of a dimension that are worth following. */
    List<@Nullable String> values(TableColumn dimension) {
        double[] all = figure(ROWS, List.of(LoadProfile.Cell.ALL));
        return positions.keySet().stream()
                .filter(cell -> cell.dimension() == dimension.position())
                .filter(cell -> {
                    double[] own = figure(ROWS, List.of(cell));
                    return IntStream.range(0, all.length).anyMatch(load -> own[load] > MIN_VALUE_SHARE * all[load]);
                })
                .<@Nullable String>map(LoadProfile.Cell::value)
                .toList();
    }

    /** Each load's figure in a segment. One of several conditions, or on a column that is no dimension, may read rows. */
    double[] figure(String key, FindingSegment segment) {
        return cellsOf(segment)
                .map(cells -> figure(key, cells))
                .orElseGet(() -> where(segment.test(), List.of(key)).figure(key, FindingSegment.ALL_ROWS));
    }

    double[] rows(FindingSegment segment) {
        return figure(ROWS, segment);
    }

    /** The rows of the whole loads, which are estimates where those were sampled. */
    double[] scaledRows(FindingSegment segment) {
        double[] rows = rows(segment);
        Arrays.setAll(rows, load -> rows[load] * profiles.get(load).cellRate());
        return rows;
    }

    private Optional<List<LoadProfile.Cell>> cellsOf(FindingSegment segment) {
        if (segment.isAllRows()) {
            return Optional.of(List.of(LoadProfile.Cell.ALL));
        }
        Condition only = segment.conditions().size() == 1 ? segment.conditions().get(0) : null;
        if (only instanceof Condition.Hours hours) {
            return Optional.of(IntStream.range(hours.from(), hours.before())
                    .mapToObj(hour -> new LoadProfile.Cell(LoadProfile.Cell.HOUR, Integer.toString(hour)))
                    .toList());
        }
        return only instanceof Condition.OneOf oneOf
                        && history.shape().dimensions().contains(oneOf.column())
                ? Optional.of(oneOf.values().stream()
                        .map(value -> new LoadProfile.Cell(oneOf.column().position(), value))
                        .toList())
                : Optional.empty();
    }

    private double[] figure(String key, List<LoadProfile.Cell> cells) {
        double[] sums = new double[profiles.size()];
        for (LoadProfile.Cell cell : cells) {
            int[] at = positions.get(cell);
            for (int load = 0; at != null && load < sums.length; load++) {
                sums[load] += profiles.get(load).figure(key, at[load]);
            }
        }
        return sums;
    }
}
