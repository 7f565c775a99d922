package io.driftscope.findings.shape;

import io.driftscope.findings.TableColumn;
import io.driftscope.findings.TableForm;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** A {@link TableShape} as the cache keeps it, with each column as its position. */
public record StoredShape(TableForm form, boolean hasClock, Map<String, List<Integer>> roles, TableShape.Facts facts) {
    public static StoredShape of(TableShape shape) {
        Map<String, List<Integer>> roles = new TreeMap<>();
        Map.of(
                        "time", shape.timeColumns(),
                        "key", shape.key(),
                        "ignored", shape.ignored(),
                        "content", shape.content(),
                        "measures", shape.measures(),
                        "labels", shape.labels(),
                        "dimensions", shape.dimensions(),
                        "entity", shape.entity(),
                        "traits", shape.traits())
                .forEach((role, columns) -> roles.put(
                        role, columns.stream().map(TableColumn::position).toList()));
        return new StoredShape(
                shape.form(), shape.time().filter(EventTime::hasClock).isPresent(), roles, shape.facts());
    }

    public TableShape restore(List<TableColumn> columns, ZoneId zone) {
        Function<String, List<TableColumn>> role = name ->
                roles.getOrDefault(name, List.of()).stream().map(columns::get).toList();
        List<TableColumn> times = role.apply("time");
        return new TableShape(
                form,
                times.stream()
                        .findFirst()
                        .map(first -> new EventTime(first, times.subList(1, times.size()), hasClock, zone)),
                role.apply("key"),
                role.apply("ignored"),
                role.apply("content"),
                role.apply("measures"),
                role.apply("labels"),
                role.apply("dimensions"),
                role.apply("entity"),
                role.apply("traits"),
                facts);
    }

    /** All that a load's profile depends on. */
    public List<Object> profileDependencies() {
        return List.of(form, hasClock, new TreeMap<>(roles), facts.keyedByDay(), facts.hasFineTimes());
    }
}
