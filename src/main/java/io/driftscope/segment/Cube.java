package io.driftscope.segment;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The cells' dimension codes by column, indexed to find the cells of a rule. */
final class Cube {
    private final int size;
    private final int[][] columns;
    private final int[][][] cellsByCode;
    private final Map<Rule, int[]> remembered = new HashMap<>();

    Cube(CellTable source, List<CellTable.Cell> cells) {
        size = cells.size();
        columns = new int[source.dimensions().size()][size];
        cellsByCode = new int[columns.length][][];
        for (int i = 0; i < size; i++) {
            int[] codes = cells.get(i).codes;
            for (int d = 0; d < columns.length; d++) {
                columns[d][i] = codes[d];
            }
        }
        for (int d = 0; d < columns.length; d++) {
            cellsByCode[d] = index(columns[d], source.values(d).size());
        }
    }

    private static int[][] index(int[] column, int cardinality) {
        int[] counts = new int[cardinality];
        for (int code : column) {
            if (code != CellTable.UNMATCHED) {
                counts[code]++;
            }
        }
        int[][] index = new int[cardinality][];
        Arrays.setAll(index, code -> new int[counts[code]]);
        for (int i = column.length - 1; i >= 0; i--) {
            if (column[i] != CellTable.UNMATCHED) {
                index[column[i]][--counts[column[i]]] = i;
            }
        }
        return index;
    }

    int size() {
        return size;
    }

    int dimensions() {
        return columns.length;
    }

    int[] column(int dimension) {
        return columns[dimension];
    }

    int cardinality(int dimension) {
        return cellsByCode[dimension].length;
    }

    /** The cells of a rule that will be asked for again. */
    int[] members(Rule rule) {
        return remembered.computeIfAbsent(rule, this::find);
    }

    int[] find(Rule rule) {
        int[] found = rule.terms().stream()
                .map(term -> cellsByCode[term.dimension()][term.code()])
                .min(Comparator.comparingInt(cells -> cells.length))
                .map(int[]::clone)
                .orElseGet(() -> IntStream.range(0, size).toArray());
        int length = found.length;
        for (Rule.Term term : rule.terms()) {
            int[] column = columns[term.dimension()];
            int kept = 0;
            for (int i = 0; i < length; i++) {
                if (column[found[i]] == term.code()) {
                    found[kept++] = found[i];
                }
            }
            length = kept;
        }
        return Arrays.copyOf(found, length);
    }

    /** The log of the number of rules like this one: the evidence that the luckiest of them shows by chance. */
    double rivals(Rule rule) {
        double log = 0;
        for (int i = 0; i < rule.depth(); i++) {
            log += Math.log((double) cardinality(rule.terms().get(i).dimension()) * (dimensions() - i) / (i + 1));
        }
        return log;
    }

    /** Whether every cell of {@code inner} meets {@code outer}, be it only because one dimension follows from another. */
    boolean contains(Rule outer, Rule inner) {
        for (Rule.Term term : outer.terms()) {
            if (!inner.terms().contains(term)) {
                int[] column = columns[term.dimension()];
                for (int cell : members(inner)) {
                    if (column[cell] != term.code()) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
