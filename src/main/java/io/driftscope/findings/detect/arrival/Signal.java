package io.driftscope.findings.detect.arrival;

import io.driftscope.findings.TableColumn;
import io.driftscope.findings.profile.LoadProfile;
import java.util.List;

/**
 * A figure that is followed from load to load, for each row of a segment.
 *
 * @param amount the key of the profile's figure that is added up
 * @param rows the key of the figure that it is divided by
 * @param squares for a mean, the key of the sum of its squares
 */
record Signal(Kind kind, Direction direction, String amount, String rows, String squares) {
    private static final String ROWS = LoadProfile.Figure.ROWS.name();

    enum Kind {
        /** The segment's share of a load's rows. */
        SHARE,
        /** The share of the segment's rows that have some property. */
        RATE,
        /** The mean logarithm of a measure in the segment. */
        MEAN
    }

    enum Direction {
        UP,
        DOWN,
        EITHER,
        /** Down to next to nothing. */
        GONE
    }

    List<String> figures() {
        return List.of(amount, rows, squares);
    }

    static Signal share(Direction direction) {
        return new Signal(Kind.SHARE, direction, ROWS, ROWS, "");
    }

    static Signal rate(String amount) {
        return new Signal(Kind.RATE, Direction.UP, amount, ROWS, "");
    }

    static Signal mean(TableColumn measure) {
        return new Signal(
                Kind.MEAN,
                Direction.EITHER,
                LoadProfile.Figure.SUM_OF_LOGARITHMS.key(measure),
                LoadProfile.Figure.LOGARITHMS.key(measure),
                LoadProfile.Figure.SUM_OF_SQUARED_LOGARITHMS.key(measure));
    }
}
