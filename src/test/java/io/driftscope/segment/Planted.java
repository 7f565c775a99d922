package io.driftscope.segment;

import static java.util.stream.Collectors.toSet;

import io.driftscope.task.Progress;
import java.util.List;
import java.util.Set;

/** A random table at A and B, and the causes that were planted in it. */
record Planted(
        List<String> dimensions,
        boolean ratio,
        List<Row> rows,
        Set<Set<Segment.Condition>> causes,
        boolean changesKnown) {

    /** One cell. {@code changed} counts updated rows, where those are known. */
    record Row(List<Integer> values, Amount before, Amount after, long changed) {
        boolean meets(List<String> dimensions, Set<Segment.Condition> conditions) {
            return conditions.stream()
                    .allMatch(condition -> values.get(dimensions.indexOf(condition.dimension()))
                            .equals(condition.value()));
        }
    }

    CellTable cells() {
        CellTable cells = ratio ? CellTable.ofRatio(dimensions) : CellTable.ofSum(dimensions);
        for (Row row : rows) {
            cells.add(row.values(), row.before(), row.after());
            if (changesKnown && row.changed() > 0) {
                cells.addChange(row.values(), row.values(), row.changed());
            }
        }
        return cells;
    }

    Set<Set<Segment.Condition>> search() {
        return SegmentSearch.find(cells(), Progress.silent()).segments().stream()
                .map(segment -> Set.copyOf(segment.conditions()))
                .collect(toSet());
    }
}
