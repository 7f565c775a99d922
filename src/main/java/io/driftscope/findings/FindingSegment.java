package io.driftscope.findings;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where a finding sits: the rows that meet all of up to three conditions. Without any, it is not confined to a segment. */
public record FindingSegment(List<Condition> conditions) {
    public static final FindingSegment ALL_ROWS = new FindingSegment(List.of());

    public static FindingSegment of(Condition condition) {
        return new FindingSegment(List.of(condition));
    }

    public boolean isAllRows() {
        return conditions.isEmpty();
    }

    public FindingSegment and(Condition condition) {
        return new FindingSegment(
                Stream.concat(conditions.stream(), Stream.of(condition)).toList());
    }

    public FindingSegment without(TableColumn column) {
        return new FindingSegment(conditions.stream()
                .filter(condition -> !condition.column().equals(column))
                .toList());
    }

    public List<TableColumn> columns() {
        return conditions.stream().map(Condition::column).toList();
    }

    /** The conditions as the filters of a question. */
    public List<String> filters() {
        return conditions.stream()
                .map(condition -> condition.on(condition.column().sql()))
                .toList();
    }

    /** SQL over the columns' slots. It is never NULL. */
    public String test() {
        return test(TableColumn::slot);
    }

    public String test(Function<TableColumn, String> value) {
        return isAllRows()
                ? "true"
                : conditions.stream()
                        .map(condition -> condition.on(value.apply(condition.column())))
                        .collect(joining(" AND ", "coalesce(", ", false)"));
    }
}
