package io.driftscope.explain.segment;

import io.driftscope.task.Progress;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Finds the segments that depart from the general movement. */
final class DepartureSearch {
    /**
     * Real noise has heavy tails and is shared between cells, so significance alone would name many segments. One must
     * also gain this many times as much as the best of those left unnamed.
     */
    private static final double LEAD_OF_FIRST = 1.5;

    private static final double LEAD_OF_OTHERS = 2.5;

    private DepartureSearch() {}

    static List<Rule> find(Cube cube, List<Cells.Cell> cells, boolean ratio, Progress progress) {
        // A cause inflates the first estimate of the noise, so it is made again from what the first search leaves.
        Movements rough = new Movements(cells, ratio, new BitSet());
        Model roughModel = new Departures(rough, Noise.weights(rough, rough.moves));
        Partition draft = new Selection(cube, roughModel, progress).best();

        Movements movements = new Movements(cells, ratio, draft.taken());
        double[] residuals = residuals(cube, new Departures(movements, roughModel.weights()), movements, draft.rules());
        Model model = new Departures(movements, Noise.weights(movements, residuals));
        Selection selection = new Selection(cube, model, progress);
        return leaders(selection, Partition.whole(cube, model), selection.best().rules());
    }

    private static double[] residuals(Cube cube, Model model, Movements movements, List<Rule> rules) {
        Partition partition = Partition.whole(cube, model).with(rules);
        double[] residuals = new double[cube.size()];
        Arrays.setAll(
                residuals, cell -> movements.moves[cell] - partition.rest().mean());
        for (int i = rules.size() - 1; i >= 0; i--) {
            for (int cell : cube.members(rules.get(i))) {
                residuals[cell] = movements.moves[cell] - partition.tally(i).mean();
            }
        }
        return residuals;
    }

    private static List<Rule> leaders(Selection selection, Partition whole, List<Rule> rules) {
        for (int count = rules.size(); count > 0; count--) {
            Partition others = whole.with(rules.subList(0, count - 1));
            Rule last = rules.get(count - 1);
            double lead = count == 1 ? LEAD_OF_FIRST : LEAD_OF_OTHERS;
            if (others.gainOf(others.free(last)) >= lead * selection.nextGain(others.with(last))) {
                return rules.subList(0, count);
            }
        }
        return List.of();
    }
}
