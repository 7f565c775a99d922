package io.driftscope.scan.schema;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;

/** Two schemas of one table, and what they alone reveal about how one became the other. */
record SchemaStep(TableMetadata metadata, Schema from, Schema to) {
    /** Whether an id changed its type or its place in a way that no ALTER TABLE can. */
    boolean reusesIds() {
        if (from.schemaId() == to.schemaId()) {
            return false;
        }
        Map<Integer, Integer> parentsBefore = TypeUtil.indexParents(from.asStruct());
        Map<Integer, Integer> parentsAfter = TypeUtil.indexParents(to.asStruct());
        return TypeUtil.indexById(to.asStruct()).values().stream().anyMatch(field -> {
            Type before = from.findType(field.fieldId());
            return before != null
                    && !(IcebergValues.isOneField(before, field.type())
                            && Objects.equals(parentsBefore.get(field.fieldId()), parentsAfter.get(field.fieldId())));
        });
    }

    /** Whether a recorded schema change in between reassigns ids among names, as numbering by position does. */
    boolean passesRenumbering() {
        List<Schema> way = schemasBetween();
        for (int i = 1; i < way.size(); i++) {
            SchemaStep step = new SchemaStep(metadata, way.get(i - 1), way.get(i));
            if (step.reusesIds() || (step.to.schemaId() == step.from.schemaId() + 1 && step.movesNames())) {
                return true;
            }
        }
        return false;
    }

    private boolean movesNames() {
        return TypeUtil.indexByName(to.asStruct()).entrySet().stream().anyMatch(named -> {
            NestedField before = from.findField(named.getKey());
            return before != null && before.fieldId() != named.getValue() && from.findField(named.getValue()) != null;
        });
    }

    /** The pairs where only ALTER TABLE came between: by id, and a column with the copy that took its name. */
    FieldPairs altered() {
        return FieldPairs.of(from, to, true, List.of(FieldPairs.SAME_ID, this::copies));
    }

    private Map<Integer, Integer> copies(List<NestedField> before, List<NestedField> after) {
        Map<Integer, Integer> found = new HashMap<>(FieldPairs.SAME_NAME_IN_ANY_CASE.pair(before, after));
        found.entrySet().removeIf(pair -> !isCopy(pair.getValue(), pair.getKey()));
        return found;
    }

    /**
     * To retype a column, dbt adds another, copies the values, drops the first and renames the second, perhaps again and
     * again. The two then stood side by side for a while, which a column that was dropped and added again never did.
     * Where expiry removed the schemas that would tell, a new type is taken as the sign.
     */
    private boolean isCopy(int original, int copy) {
        List<Schema> way = schemasBetween();
        String name = to.findField(copy).name();
        Set<Integer> bearers = way.stream()
                .flatMap(schema -> TypeUtil.indexById(schema.asStruct()).values().stream())
                .filter(field -> field.name().equalsIgnoreCase(name))
                .map(NestedField::fieldId)
                .filter(id -> id >= Math.min(original, copy) && id <= Math.max(original, copy))
                .collect(toSet());
        Set<Integer> linked = new HashSet<>(Set.of(Math.min(original, copy)));
        for (Schema schema : way) {
            Set<Integer> present =
                    bearers.stream().filter(id -> schema.findField(id) != null).collect(toSet());
            if (present.stream().anyMatch(linked::contains) && areSiblings(schema, present)) {
                linked.addAll(present);
            }
        }
        boolean schemasRemoved = way.size() <= Math.abs(to.schemaId() - from.schemaId());
        return linked.contains(Math.max(original, copy))
                || (schemasRemoved
                        && !RowColumns.typeName(from.findType(original))
                                .equals(RowColumns.typeName(to.findType(copy))));
    }

    private static boolean areSiblings(Schema schema, Set<Integer> ids) {
        Map<Integer, Integer> parents = TypeUtil.indexParents(schema.asStruct());
        return ids.stream().map(id -> parents.getOrDefault(id, 0)).distinct().count() == 1;
    }

    /** From old to new, with both ends. */
    private List<Schema> schemasBetween() {
        return metadata.schemas().stream()
                .filter(schema -> schema.schemaId() >= Math.min(from.schemaId(), to.schemaId())
                        && schema.schemaId() <= Math.max(from.schemaId(), to.schemaId()))
                .sorted(Comparator.comparingInt(Schema::schemaId))
                .toList();
    }
}
