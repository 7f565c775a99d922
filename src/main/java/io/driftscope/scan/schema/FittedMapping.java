package io.driftscope.scan.schema;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.TypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A table's name mapping, renumbered to match the schema. Some migrations number its nested fields depth first, while
 * the table numbers them level by level. Used as it is, such a mapping reads one column as another, or as NULL.
 */
public final class FittedMapping {
    private FittedMapping() {}

    public static MappedFields of(String json, List<Schema> schemas) {
        MappedFields declared = NameMappingParser.fromJson(json).asMappedFields();
        Map<Integer, Optional<Integer>> parents = new HashMap<>();
        for (Schema schema : schemas) {
            Map<Integer, Integer> nested = TypeUtil.indexParents(schema.asStruct());
            TypeUtil.indexById(schema.asStruct())
                    .keySet()
                    .forEach(id -> parents.put(id, Optional.ofNullable(nested.get(id))));
        }
        if (nestsAs(declared, Optional.empty(), parents)) {
            return declared;
        }
        return schemas.stream()
                .sorted(Comparator.comparingInt(Schema::schemaId))
                .map(schema -> MappingUtil.create(schema).asMappedFields())
                .filter(candidate -> hasSameNames(declared, candidate))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("its field ids match none of the table's schemas"));
    }

    private static boolean nestsAs(
            @Nullable MappedFields fields, Optional<Integer> parent, Map<Integer, Optional<Integer>> parents) {
        return fields == null
                || fields.fields().stream()
                        .filter(field -> field.id() != null)
                        .allMatch(field ->
                                parents.getOrDefault(field.id(), parent).equals(parent)
                                        && nestsAs(field.nestedMapping(), Optional.of(field.id()), parents));
    }

    private static boolean hasSameNames(@Nullable MappedFields declared, @Nullable MappedFields candidate) {
        if (declared == null || candidate == null) {
            return declared == null && candidate == null;
        }
        return declared.size() == candidate.size()
                && candidate.fields().stream()
                        .allMatch(wanted -> declared.fields().stream()
                                .anyMatch(field -> field.names().equals(wanted.names())
                                        && hasSameNames(field.nestedMapping(), wanted.nestedMapping())));
    }
}
