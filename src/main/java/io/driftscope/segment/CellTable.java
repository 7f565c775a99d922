package io.driftscope.segment;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table grouped by all its candidate dimensions, at A and at B, with its changed rows where those are known. Values
 * are compared with {@code equals} and may be null. Repeated cells add up, so the sides may be added apart.
 */
public final class CellTable {
    /** The code of a dimension that an update changed: no condition covers it. */
    static final int UNMATCHED = -1;

    /** One combination of values. */
    static final class Cell {
        final int[] codes;
        Amount before = Amount.NONE;
        Amount after = Amount.NONE;
        /** The changes that a segment holding this cell covers. */
        long changes;
        /** The rows at B that a change put here. */
        long arrivals;

        /** The rows at A that a change took from here. */
        long departures;

        private Cell(int[] codes) {
            this.codes = codes;
        }

        /** This cell of a ratio as a cell of its denominator's sum. */
        Cell denominators() {
            return map(side -> Amount.sum(side.rows(), side.denominator()));
        }

        /** This cell of a share as a cell of one minus that share. */
        Cell failures() {
            return map(side -> new Amount(side.rows(), side.denominator() - side.value(), side.denominator()));
        }

        private Cell map(UnaryOperator<Amount> change) {
            Cell cell = new Cell(codes);
            cell.before = change.apply(before);
            cell.after = change.apply(after);
            return cell;
        }
    }

    private final List<String> dimensions;
    private final boolean ratio;
    private final List<Map<@Nullable Object, Integer>> codesByValue = new ArrayList<>();
    private final List<List<@Nullable Object>> valuesByCode = new ArrayList<>();
    private final Map<Key, Cell> cells = new LinkedHashMap<>();
    private long removedRows;

    private CellTable(List<String> dimensions, boolean ratio) {
        this.dimensions = List.copyOf(dimensions);
        this.ratio = ratio;
        for (int i = 0; i < dimensions.size(); i++) {
            codesByValue.add(new HashMap<>());
            valuesByCode.add(new ArrayList<>());
        }
    }

    /** Cells of a sum or a count. Of two dimensions that select the same rows, the earlier is named. */
    public static CellTable ofSum(List<String> dimensions) {
        return new CellTable(dimensions, false);
    }

    /** Cells of a ratio or an average. */
    public static CellTable ofRatio(List<String> dimensions) {
        return new CellTable(dimensions, true);
    }

    /** Adds all the rows, changed or not, that have these values. */
    public void add(List<? extends @Nullable Object> values, Amount before, Amount after) {
        Cell cell = cell(encode(values));
        cell.before = cell.before.plus(before);
        cell.after = cell.after.plus(after);
    }

    /** Marks rows as changed: inserted where {@code before} is null, deleted where {@code after} is, else updated. */
    public void addChange(
            @Nullable List<? extends @Nullable Object> before,
            @Nullable List<? extends @Nullable Object> after,
            long rows) {
        int[] shared = encode(requireNonNull(before == null ? after : before, "a change needs a side"));
        if (after != null) {
            int[] arrived = encode(after);
            cell(arrived).arrivals += rows;
            for (int d = 0; d < shared.length; d++) {
                shared[d] = shared[d] == arrived[d] ? shared[d] : UNMATCHED;
            }
        }
        if (before != null) {
            cell(encode(before)).departures += rows;
        }
        cell(shared).changes += rows;
        removedRows += before == null ? 0 : rows;
    }

    List<String> dimensions() {
        return dimensions;
    }

    boolean isRatio() {
        return ratio;
    }

    List<Cell> all() {
        return List.copyOf(cells.values());
    }

    /** The rows of A that were deleted or updated. */
    long removedRows() {
        return removedRows;
    }

    List<@Nullable Object> values(int dimension) {
        return valuesByCode.get(dimension);
    }

    private Cell cell(int[] codes) {
        return cells.computeIfAbsent(new Key(codes), key -> new Cell(codes));
    }

    private int[] encode(List<? extends @Nullable Object> values) {
        if (values.size() != dimensions.size()) {
            throw new IllegalArgumentException(values.size() + " values for the dimensions " + dimensions);
        }
        int[] codes = new int[values.size()];
        for (int d = 0; d < codes.length; d++) {
            Object value = values.get(d);
            Integer code = codesByValue.get(d).get(value);
            if (code == null) {
                code = valuesByCode.get(d).size();
                codesByValue.get(d).put(value, code);
                valuesByCode.get(d).add(value);
            }
            codes[d] = code;
        }
        return codes;
    }

    private static final class Key {
        private final int[] codes;

        Key(int[] codes) {
            this.codes = codes;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Arrays.equals(codes, key.codes);
        }

        @Override
        public int hashCode() {
            // Arrays.hashCode multiplies by 31, so small codes would collide by the thousand.
            int hash = 0;
            for (int code : codes) {
                hash = (hash + code) * 0x9E3779B1;
            }
            return hash;
        }
    }
}
