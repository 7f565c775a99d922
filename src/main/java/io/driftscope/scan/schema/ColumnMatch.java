package io.driftscope.scan.schema;

import io.driftscope.table.Comparison;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;

/** Pairs the top-level columns of two tables: by the comparison's mapping, then by name, then by name in any case. */
public final class ColumnMatch {
    public record Pair(Optional<NestedField> a, Optional<NestedField> b) {
        public String name() {
            return b.or(() -> a).orElseThrow().name();
        }
    }

    private ColumnMatch() {}

    /** B's columns in their order, then those that only A has. */
    public static List<Pair> of(Comparison comparison) {
        Map<NestedField, NestedField> matched = new HashMap<>();
        List<NestedField> unmatched = new ArrayList<>(comparison.schemaA().columns());
        comparison.mapping().forEach((inB, inA) -> {
            NestedField source = named(comparison.schemaA(), inA, "A");
            if (!unmatched.remove(source)) {
                throw new UserException(
                        "The column " + source.name() + " of A is mapped twice.", "Map it to one column of B.");
            }
            matched.put(named(comparison.schemaB(), inB, "B"), source);
        });
        for (BiPredicate<String, String> same :
                List.<BiPredicate<String, String>>of(String::equals, String::equalsIgnoreCase)) {
            for (NestedField column : comparison.schemaB().columns()) {
                if (!matched.containsKey(column)) {
                    unmatched.stream()
                            .filter(other -> same.test(other.name(), column.name()))
                            .findFirst()
                            .ifPresent(source -> {
                                matched.put(column, source);
                                unmatched.remove(source);
                            });
                }
            }
        }
        return Stream.concat(
                        comparison.schemaB().columns().stream()
                                .map(column -> new Pair(Optional.ofNullable(matched.get(column)), Optional.of(column))),
                        unmatched.stream().map(column -> new Pair(Optional.of(column), Optional.empty())))
                .toList();
    }

    private static NestedField named(Schema schema, String name, String side) {
        List<String> names = schema.columns().stream().map(NestedField::name).toList();
        return SchemaNames.byNames(schema, List.of(name))
                .map(chain -> chain.get(0))
                .orElseThrow(() -> new UserException(
                        "Cannot map the column " + name + ", which " + side + " does not have.",
                        Spelling.advice(name, names)));
    }
}
