package io.driftscope.segment;

import io.driftscope.task.Progress;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Finds the segments that depart from the general movement. */
final class DepartureSearch {
    /**
     * Real noise has heavy tails and is shared between cells, so significance alone would name many segments. One must
     * also gain this many times as much as the best of those left unnamed.
     */
    private static final double LEAD_OF_FIRST = 1.5;

    private static final double LEAD_OF_OTHERS = 2.5;
    /** For a segment that departs only slightly, or that is minor or rests on one cell in a table with other outliers. */
    private static final double LEAD_OF_DOUBTFUL = 5;

    private static final double SLIGHT_DEPARTURE = 0.15;
    private static final double MINOR_GAIN = 0.1;
    private static final double GAIN_LEFT_WITHOUT_ONE_CELL = 0.4;
    /** Under normal noise, the best unnamed rule seldom comes this close to paying its cost. */
    private static final double WORTH_OF_AN_OUTLIER = -4;

    /** A segment is named, whatever the noise, if the table moved this much and it accounts for this share of that. */
    private static final double LARGE_TOTAL_MOVE = 0.1;

    private static final double LARGE_SHARE = 0.5;
    private static final int MAX_DOMINANT = 2;

    /** After a move this large, the likeliest segment is named even where the cells are too few to prove it. */
    private static final double VERY_LARGE_TOTAL_MOVE = 0.25;

    private final Cube cube;
    private final List<CellTable.Cell> cells;
    private final boolean ratio;
    private final Progress progress;

    private DepartureSearch(Cube cube, List<CellTable.Cell> cells, boolean ratio, Progress progress) {
        this.cube = cube;
        this.cells = cells;
        this.ratio = ratio;
        this.progress = progress;
    }

    static List<Rule> find(Cube cube, List<CellTable.Cell> cells, boolean ratio, Progress progress) {
        return new DepartureSearch(cube, cells, ratio, progress).find();
    }

    private List<Rule> find() {
        // A cause inflates the first estimate of the noise, so it is made again from what the first search leaves.
        CellMovements rough = new CellMovements(cells, ratio, new BitSet());
        Model roughModel = new DepartureModel(rough, Noise.weights(rough, rough.moves));
        Selection selection = new Selection(cube, roughModel, progress);
        Partition draft = selection.best();

        CellMovements movements = rough;
        Model model = roughModel;
        List<Rule> rules = draft.rules();
        if (!rules.isEmpty()) {
            movements = new CellMovements(cells, ratio, draft.taken());
            double[] residuals = residuals(new DepartureModel(movements, roughModel.weights()), movements, rules);
            model = new DepartureModel(movements, Noise.weights(movements, residuals));
            selection = new Selection(cube, model, progress);
            rules = selection.best().rules();
        }
        Partition whole = Partition.whole(cube, model);
        for (int count = rules.size(); count > 0; count--) {
            if (leads(selection, whole.with(rules.subList(0, count - 1)), rules.get(count - 1))) {
                return rules.subList(0, count);
            }
        }
        return dominant(movements, rules);
    }

    private double[] residuals(Model model, CellMovements movements, List<Rule> rules) {
        Partition partition = Partition.whole(cube, model).with(rules);
        double[] residuals = new double[cube.size()];
        Arrays.setAll(
                residuals, cell -> movements.moves[cell] - partition.rest().mean());
        for (int i = rules.size() - 1; i >= 0; i--) {
            for (int cell : cube.members(rules.get(i))) {
                residuals[cell] = movements.moves[cell] - partition.sumsOf(i).mean();
            }
        }
        return residuals;
    }

    private static boolean leads(Selection selection, Partition stronger, Rule rule) {
        Partition named = stronger.with(rule);
        Optional<Rule> runnerUp = selection.runnerUp(named);
        if (runnerUp.isEmpty()) {
            return true;
        }
        double gain = stronger.gainOf(rule);
        boolean fragile = gain < MINOR_GAIN * named.gain()
                || stronger.gainWithoutBestCell(rule) < GAIN_LEFT_WITHOUT_ONE_CELL * gain;
        boolean doubtful = Math.abs(stronger.free(rule).mean() - named.rest().mean()) < SLIGHT_DEPARTURE
                || (fragile && named.worth(runnerUp.get()) > WORTH_OF_AN_OUTLIER);
        double usualLead = stronger.rules().isEmpty() ? LEAD_OF_FIRST : LEAD_OF_OTHERS;
        return gain >= (doubtful ? LEAD_OF_DOUBTFUL : usualLead) * named.gainOf(runnerUp.get());
    }

    /**
     * The segments that account for most of a large move. When that lies in a few giant cells, the table has no others like
     * them to show that such a move is not their usual noise.
     */
    private List<Rule> dominant(CellMovements movements, List<Rule> significant) {
        Model bySize = new DepartureModel(movements, movements.sizes[0]);
        Partition whole = Partition.whole(cube, bySize);
        double totalMove = whole.rest().mean() + movements.general;
        if (Math.abs(totalMove) < LARGE_TOTAL_MOVE) {
            return List.of();
        }
        Selection selection = new Selection(cube, bySize, progress);
        List<Rule> largest = selection.best().rules();
        List<Rule> likeliest =
                selection.runnerUp(whole).filter(rule -> Math.abs(totalMove) >= VERY_LARGE_TOTAL_MOVE).stream()
                        .toList();
        for (List<Rule> rules : List.of(largest, significant, likeliest)) {
            for (int count = 1; count <= Math.min(MAX_DOMINANT, rules.size()); count++) {
                double backgroundMove =
                        whole.with(rules.subList(0, count)).rest().mean() + movements.general;
                if (backgroundMove / totalMove <= 1 - LARGE_SHARE) {
                    return rules.subList(0, count);
                }
            }
        }
        return List.of();
    }
}
