package io.driftscope.segment;

import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says where a change sits. See docs/segments.md for the method. */
public final class SegmentSearch {
    /** With more of its rows changed, a table counts as rebuilt. */
    private static final double REBUILT = 0.5;
    /** With this share of A's rows replaced, they may have changed everywhere, and by more in one place. */
    private static final double WIDELY_RESTATED = 0.1;
    /** The share of a ratio's change that a shift in the mix must explain. */
    private static final double MIN_MIX_EFFECT = 0.3;

    private final CellTable source;
    private final List<CellTable.Cell> cells;
    private final Cube cube;
    private final Progress progress;

    private SegmentSearch(CellTable source, Progress progress) {
        this.source = source;
        this.progress = progress;
        cells = source.all();
        cube = new Cube(source, cells);
    }

    /** Searches the changed rows where they are known and few, and otherwise the movement of the cells. */
    public static SegmentResult find(CellTable cells, Progress progress) {
        return new SegmentSearch(cells, progress).find();
    }

    private SegmentResult find() {
        ChangeShareModel changed = new ChangeShareModel(cells);
        double share = changed.changedShare();
        if (share > 0 && share <= REBUILT) {
            SegmentResult findings = byChangedRows(changed);
            if (!findings.segments().isEmpty() || !mayHideDeparture()) {
                return findings;
            }
        }
        SegmentResult findings =
                describe(DepartureSearch.find(cube, cells, source.isRatio(), progress), SegmentResult.Basis.DEPARTURE);
        if (findings.segments().isEmpty() && source.isRatio()) {
            findings = byMix().orElse(findings);
        }
        return findings.segments().isEmpty() && share > REBUILT && share < 1 ? byChangedRows(changed) : findings;
    }

    private boolean mayHideDeparture() {
        long rows = cells.stream().mapToLong(cell -> cell.before.rows()).sum();
        // In a table of up to three dimensions with a row for each cell, one changed row is a whole segment.
        boolean rowsAreSegments = cube.dimensions() <= 3 && rows <= cells.size();
        return source.removedRows() > 0 && (rowsAreSegments || source.removedRows() >= WIDELY_RESTATED * rows);
    }

    private SegmentResult byChangedRows(ChangeShareModel changed) {
        return describe(new Selection(cube, changed, progress).best().rules(), SegmentResult.Basis.CHANGED_ROWS);
    }

    private Optional<SegmentResult> byMix() {
        List<CellTable.Cell> volumes =
                cells.stream().map(CellTable.Cell::denominators).toList();
        SegmentResult findings =
                describe(DepartureSearch.find(cube, volumes, false, progress), SegmentResult.Basis.MIX);
        Amount before = total(cells.stream(), cell -> cell.before);
        Amount after = total(cells.stream(), cell -> cell.after);
        double explained =
                findings.segments().stream().mapToDouble(Segment::departure).sum();
        double change = metric(after) - metric(before);
        return Math.abs(change) > 1e-9 * Math.abs(metric(before)) && explained / change >= MIN_MIX_EFFECT
                ? Optional.of(findings)
                : Optional.empty();
    }

    private SegmentResult describe(List<Rule> rules, SegmentResult.Basis basis) {
        int[] owners = new int[cells.size()];
        Arrays.fill(owners, rules.size());
        for (int i = rules.size() - 1; i >= 0; i--) {
            for (int cell : cube.members(rules.get(i))) {
                owners[cell] = i;
            }
        }
        IntFunction<Stream<CellTable.Cell>> owned = owner -> IntStream.range(0, owners.length)
                .filter(cell -> owners[cell] == owner)
                .mapToObj(cells::get);
        Amount restBefore = total(owned.apply(rules.size()), cell -> cell.before);
        Amount restAfter = total(owned.apply(rules.size()), cell -> cell.after);
        Amount allAfter = total(cells.stream(), cell -> cell.after);
        List<Segment> segments = new ArrayList<>();
        for (int i = 0; i < rules.size(); i++) {
            int segment = i;
            Amount before = total(owned.apply(i), cell -> cell.before);
            Amount after = total(owned.apply(i), cell -> cell.after);
            Amount hadItFollowed = new Amount(
                    0,
                    allAfter.value() - after.value() + (before.value() * factor(restBefore.value(), restAfter.value())),
                    allAfter.denominator()
                            - after.denominator()
                            + (before.denominator() * factor(restBefore.denominator(), restAfter.denominator())));
            List<List<Segment.Condition>> without = Arrays.stream(cube.members(rules.get(i)))
                    .map(cell -> owners[cell])
                    .filter(owner -> owner != segment)
                    .distinct()
                    .sorted()
                    .mapToObj(owner -> conditions(rules.get(owner)))
                    .toList();
            long changes = owned.apply(i).mapToLong(cell -> cell.changes).sum();
            segments.add(new Segment(
                    conditions(rules.get(i)),
                    without,
                    before,
                    after,
                    changes,
                    metric(allAfter) - metric(hadItFollowed)));
        }
        double general = metric(restBefore) == 0 ? Double.NaN : (metric(restAfter) / metric(restBefore)) - 1;
        return new SegmentResult(List.copyOf(segments), basis, general);
    }

    private List<Segment.Condition> conditions(Rule rule) {
        return rule.terms().stream()
                .map(term -> new Segment.Condition(
                        source.dimensions().get(term.dimension()),
                        source.values(term.dimension()).get(term.code())))
                .toList();
    }

    private double metric(Amount amount) {
        if (!source.isRatio()) {
            return amount.value();
        }
        return amount.denominator() == 0 ? 0 : amount.value() / amount.denominator();
    }

    private static double factor(double before, double after) {
        return before == 0 ? 1 : after / before;
    }

    private static Amount total(Stream<CellTable.Cell> cells, Function<CellTable.Cell, Amount> side) {
        return cells.map(side).filter(Amount::isFinite).reduce(Amount.NONE, Amount::plus);
    }
}
