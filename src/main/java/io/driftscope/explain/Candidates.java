package io.driftscope.explain;

import io.driftscope.diff.ColumnRoles;
import io.driftscope.diff.DimensionScreen;
import io.driftscope.diff.MetricDiff;
import io.driftscope.question.Question;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The dimensions that are searched for segments.
 *
 * @param leftOut those that would have made too many cells
 */
record Candidates(List<String> searched, List<String> leftOut) {
    private static final long MOST_CELLS = 200_000;
    private static final int MOST_DIMENSIONS = 24;
    /** Each of these takes a diff of its own. */
    static final int MAX_BROKEN_DOWN = 48;

    private static final int MOST_CODES = 1000;
    private static final int MOST_FINE_VALUES = 5000;

    /** Keys, times, measures and nearly unique columns are no candidates, unless the question groups by them. */
    static Candidates of(Inquest inquest, List<String> measures, long tableRows) {
        Question question = inquest.question();
        if (inquest.onlyOwnDimensions()) {
            return new Candidates(question.dimensions().stream().distinct().toList(), List.of());
        }
        List<String> key = inquest.basis().key();
        Set<String> plausible = Set.copyOf(
                inquest.session().plausibleDimensions(inquest.comparison(), question.zone(), inquest.progress()));
        List<String> names = eligible(inquest, measures)
                .filter(column -> plausible.contains(column.name())
                        || (tableRows <= MOST_CELLS
                                && key.size() > 1
                                && key.contains(column.name())
                                && hasFewValues(inquest, column.name())))
                .map(ColumnRoles.Column::name)
                .toList();
        return tableRows <= MOST_CELLS && names.size() <= MOST_DIMENSIONS
                ? new Candidates(names, List.of())
                : screened(inquest, names);
    }

    /** Those that were passed over for their many values, with the searched ones where there is room. */
    static Candidates finer(Inquest inquest, List<String> measures, long tableRows, Candidates usual) {
        List<String> others = eligible(inquest, measures)
                .map(ColumnRoles.Column::name)
                .filter(name ->
                        !usual.searched().contains(name) && !usual.leftOut().contains(name))
                .limit(inquest.engine().isPresent() ? MOST_DIMENSIONS : Long.MAX_VALUE)
                .toList();
        Map<String, Long> values = inquest.valueCounts(others);
        List<String> fine = others.stream()
                .filter(name -> values.getOrDefault(name, Long.MAX_VALUE) <= Math.min(MOST_FINE_VALUES, tableRows / 4))
                .toList();
        if (fine.isEmpty()) {
            return new Candidates(List.of(), List.of());
        }
        List<String> names =
                Stream.concat(usual.searched().stream(), fine.stream()).toList();
        return tableRows <= MOST_CELLS && names.size() <= MOST_DIMENSIONS
                ? new Candidates(names, List.of())
                : screened(inquest, fine);
    }

    private static Stream<ColumnRoles.Column> eligible(Inquest inquest, List<String> measures) {
        return ColumnRoles.onBothSides(inquest.comparison()).dimensionCandidates().stream()
                .filter(column -> !inquest.hints().hides(column.name()))
                .filter(column -> !column.isDate()
                        && !column.isTimestamp()
                        && !inquest.basis().key().equals(List.of(column.name())))
                .filter(column -> !(column.isWhole() && measures.contains(column.name()))
                        && !inquest.basis().ignored().contains(column.name()));
    }

    private static boolean hasFewValues(Inquest inquest, String column) {
        MetricDiff counts = inquest.diff(List.of(Question.ROW_COUNT), List.of(column));
        double rows = Math.max(MixAndRate.before(counts.total(), 0), MixAndRate.after(counts.total(), 0));
        return counts.groups().size() <= Math.min(MOST_CODES, rows / 2);
    }

    private static List<String> likeliest(Inquest inquest, List<String> names) {
        if (names.size() <= MAX_BROKEN_DOWN || inquest.engine().isPresent()) {
            return names;
        }
        return new DimensionScreen(inquest.session(), inquest.comparison(), inquest.progress())
                .ranked(inquest.asking(inquest.parts().parts().subList(0, 1), names))
                .subList(0, MAX_BROKEN_DOWN);
    }

    /** Where the combinations are too many, the dimensions along which the change is most concentrated go first. */
    private static Candidates screened(Inquest inquest, List<String> names) {
        if (names.size() <= MOST_DIMENSIONS
                && inquest.valueCounts(names).values().stream()
                                .mapToDouble(count -> Math.max(1, count))
                                .reduce(1, (a, b) -> a * b)
                        <= MOST_CELLS) {
            return new Candidates(names, List.of());
        }
        List<Breakdown> ranked = likeliest(inquest, names).stream()
                .map(name -> Breakdown.of(
                        inquest.diff(List.of(inquest.parts().parts().get(0), Question.ROW_COUNT), List.of(name))))
                .sorted(Comparator.comparingDouble(Breakdown::concentration).reversed())
                .toList();
        Set<String> kept = new HashSet<>();
        long cells = 1;
        for (Breakdown breakdown : ranked) {
            long more = cells * Math.max(1, breakdown.diff().groups().size());
            if (more <= MOST_CELLS && kept.size() < MOST_DIMENSIONS) {
                cells = more;
                kept.add(breakdown.dimension().text());
            }
        }
        return new Candidates(
                names.stream().filter(kept::contains).toList(),
                names.stream().filter(name -> !kept.contains(name)).toList());
    }
}
