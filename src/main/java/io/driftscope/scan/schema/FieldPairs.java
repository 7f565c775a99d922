package io.driftscope.scan.schema;

import io.driftscope.table.Comparison;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Says which field of one schema, A, is which field of another, B, at every depth.
 *
 * @param idInA by the id in B
 * @param idInB by the id in A
 * @param idsHold whether an id means the same field on both sides, as it does until a table is replaced
 */
public record FieldPairs(Map<Integer, Integer> idInA, Map<Integer, Integer> idInB, boolean idsHold) {
    /** Pairs some of the fields of two structs that are themselves a pair. */
    interface Rule {
        /** The ids in A, by those in B. It is given only fields that have no partner yet. */
        Map<Integer, Integer> pair(List<NestedField> a, List<NestedField> b);
    }

    static final Rule SAME_ID = by(NestedField::fieldId);
    static final Rule SAME_NAME = by(NestedField::name);
    static final Rule SAME_NAME_IN_ANY_CASE = by(field -> field.name().toLowerCase(Locale.ROOT));

    /** Within a table, as its history tells. Across tables, by the comparison's mapping and by name. */
    public static FieldPairs of(Comparison comparison) {
        if (!comparison.isAcrossTables()) {
            return new SchemaHistory(comparison.b().table()).pairs(comparison);
        }
        Map<Integer, Integer> columns = new HashMap<>();
        ColumnMatch.of(comparison)
                .forEach(pair ->
                        pair.b().ifPresent(b -> pair.a().ifPresent(a -> columns.put(b.fieldId(), a.fieldId()))));
        return of(
                comparison.schemaA(),
                comparison.schemaB(),
                false,
                List.of(known(columns), SAME_NAME, SAME_NAME_IN_ANY_CASE));
    }

    /** Tries the rules in turn on each struct. The elements of lists and the keys and values of maps need none. */
    static FieldPairs of(Schema a, Schema b, boolean idsHold, List<Rule> rules) {
        Map<Integer, Integer> idInA = new HashMap<>();
        collect(a.asStruct(), b.asStruct(), rules, idInA);
        Map<Integer, Integer> idInB = new HashMap<>();
        idInA.forEach((inB, inA) -> idInB.put(inA, inB));
        return new FieldPairs(idInA, idInB, idsHold);
    }

    private static void collect(Type a, Type b, List<Rule> rules, Map<Integer, Integer> idInA) {
        if (!b.isNestedType() || a.typeId() != b.typeId()) {
            return;
        }
        List<NestedField> inA = a.asNestedType().fields();
        List<NestedField> inB = b.asNestedType().fields();
        Map<Integer, Integer> found = new HashMap<>();
        for (Rule rule : b.isStructType() ? rules : List.of(SAME_NAME)) {
            found.putAll(rule.pair(except(inA, found.values()), except(inB, found.keySet())));
        }
        idInA.putAll(found);
        found.forEach((idB, idA) -> collect(
                a.asNestedType().field(idA).type(), b.asNestedType().field(idB).type(), rules, idInA));
    }

    private static List<NestedField> except(List<NestedField> fields, Collection<Integer> ids) {
        Set<Integer> taken = new HashSet<>(ids);
        return fields.stream().filter(field -> !taken.contains(field.fieldId())).toList();
    }

    private static Rule by(Function<NestedField, Object> identity) {
        return by(identity, identity);
    }

    private static Rule by(Function<NestedField, Object> inA, Function<NestedField, Object> inB) {
        return (a, b) -> {
            Map<Object, Integer> free = new HashMap<>();
            a.forEach(field -> free.putIfAbsent(inA.apply(field), field.fieldId()));
            Map<Integer, Integer> found = new HashMap<>();
            b.forEach(field ->
                    Optional.ofNullable(free.remove(inB.apply(field))).ifPresent(id -> found.put(field.fieldId(), id)));
            return found;
        };
    }

    /** The pairs that were worked out in some other way. */
    static Rule known(Map<Integer, Integer> idInA) {
        return by(NestedField::fieldId, field -> idInA.getOrDefault(field.fieldId(), Field.ABSENT));
    }

    public Optional<Integer> inA(int idB) {
        return Optional.ofNullable(idInA.get(idB));
    }

    public Optional<Integer> inB(int idA) {
        return Optional.ofNullable(idInB.get(idA));
    }
}
