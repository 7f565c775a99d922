package io.driftscope.scan.schema;

import static java.util.stream.Collectors.joining;

import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Looks columns up in one schema. A chain is a field with the structs that lead to it, outermost first. */
public final class SchemaNames {
    private SchemaNames() {}

    /** Every column and struct field that a question can name: dotted, with the names along its path. */
    public static Map<String, List<String>> all(List<Schema> schemas) {
        Map<String, List<String>> names = new LinkedHashMap<>();
        for (Schema schema : schemas) {
            chains(schema).stream()
                    // A column with a dot in its name wins over a struct's field.
                    .sorted(Comparator.comparingInt(List::size))
                    .forEach(chain -> names.putIfAbsent(
                            dotted(chain), chain.stream().map(NestedField::name).toList()));
        }
        return names;
    }

    /** Every chain of the schema, in its order. */
    public static List<List<NestedField>> chains(Schema schema) {
        List<List<NestedField>> chains = new ArrayList<>();
        collect(List.of(), schema.asStruct(), chains);
        return chains;
    }

    private static void collect(List<NestedField> parents, Types.StructType struct, List<List<NestedField>> chains) {
        for (NestedField field : struct.fields()) {
            List<NestedField> chain =
                    Stream.concat(parents.stream(), Stream.of(field)).toList();
            chains.add(chain);
            if (field.type().isStructType()) {
                collect(chain, field.type().asStructType(), chains);
            }
        }
    }

    public static String dotted(List<NestedField> chain) {
        return chain.stream().map(NestedField::name).collect(joining("."));
    }

    public static NestedField last(List<NestedField> chain) {
        return chain.get(chain.size() - 1);
    }

    /** Follows the names as far as they lead through structs; any that are left reach into a map or a variant. */
    static Optional<List<NestedField>> byNames(Schema schema, List<String> names) {
        List<NestedField> chain = new ArrayList<>();
        Type current = schema.asStruct();
        while (chain.size() < names.size() && current.isStructType()) {
            Optional<NestedField> next = byName(current.asStructType(), names.get(chain.size()));
            if (next.isEmpty()) {
                return Optional.empty();
            }
            chain.add(next.get());
            current = next.get().type();
        }
        return Optional.of(chain);
    }

    public static Optional<List<NestedField>> byId(Schema schema, int id) {
        return chains(schema).stream()
                .filter(chain -> last(chain).fieldId() == id)
                .findFirst();
    }

    private static Optional<NestedField> byName(Types.StructType struct, String name) {
        NestedField exact = struct.field(name);
        if (exact != null) {
            return Optional.of(exact);
        }
        List<NestedField> alike = struct.fields().stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .toList();
        if (alike.size() > 1) {
            throw new UserException(
                    name + " could mean "
                            + alike.stream().map(NestedField::name).collect(joining(" or ")) + ".",
                    "Write the name in its exact letter case.");
        }
        return alike.stream().findFirst();
    }
}
