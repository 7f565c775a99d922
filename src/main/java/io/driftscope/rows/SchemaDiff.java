package io.driftscope.rows;

import io.driftscope.scan.schema.FieldPairs;
import io.driftscope.scan.schema.SchemaHistory;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The columns of A and B side by side, at every depth: as {@link FieldPairs} pairs them.
 *
 * @param sinceB how the table's current schema differs from B's
 */
public record SchemaDiff(List<Line> lines, List<Line> sinceB) {
    public enum Difference {
        ADDED,
        DROPPED,
        RENAMED,
        RETYPED,
        MADE_OPTIONAL,
        MADE_REQUIRED;

        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The name of a nested field is dotted. */
    public record Column(int id, String name, String type, boolean required) {}

    public record Line(int depth, Optional<Column> a, Optional<Column> b, List<Difference> differences) {
        public String name() {
            return b.or(() -> a).orElseThrow().name();
        }
    }

    private record Pair(Optional<NestedField> a, Optional<NestedField> b) {}

    private record Place(int depth, String prefixA, String prefixB, FieldPairs fields) {}

    public static SchemaDiff of(Comparison comparison) {
        List<Line> lines = new ArrayList<>();
        collect(
                comparison.schemaA().columns(),
                comparison.schemaB().columns(),
                new Place(0, "", "", FieldPairs.of(comparison)),
                lines);
        OpenTable table = comparison.b().table();
        Schema current = table.metadata().schema();
        FieldPairs since = new SchemaHistory(table)
                .pairs(comparison.schemaB(), comparison.b().snapshot(), current, Optional.empty());
        List<Line> later = new ArrayList<>();
        collect(comparison.schemaB().columns(), current.columns(), new Place(0, "", "", since), later);
        return new SchemaDiff(List.copyOf(lines), changed(later));
    }

    public List<Line> changes() {
        return changed(lines);
    }

    private static List<Line> changed(List<Line> lines) {
        return lines.stream().filter(line -> !line.differences().isEmpty()).toList();
    }

    private static List<Pair> pairs(List<NestedField> a, List<NestedField> b, FieldPairs fields) {
        Map<Integer, NestedField> unmatched = new LinkedHashMap<>();
        a.forEach(field -> unmatched.put(field.fieldId(), field));
        List<Pair> pairs = new ArrayList<>();
        b.forEach(field -> pairs.add(new Pair(fields.inA(field.fieldId()).map(unmatched::remove), Optional.of(field))));
        unmatched.values().forEach(field -> pairs.add(new Pair(Optional.of(field), Optional.empty())));
        return pairs;
    }

    private static void collect(List<NestedField> inA, List<NestedField> inB, Place place, List<Line> lines) {
        for (Pair pair : pairs(inA, inB, place.fields())) {
            Optional<Column> a = pair.a().map(field -> column(field, place.prefixA()));
            Optional<Column> b = pair.b().map(field -> column(field, place.prefixB()));
            lines.add(new Line(place.depth(), a, b, differences(pair)));
            collect(
                    children(pair.a()),
                    children(pair.b()),
                    new Place(
                            place.depth() + 1,
                            a.map(Column::name).orElse("") + ".",
                            b.map(Column::name).orElse("") + ".",
                            place.fields()),
                    lines);
        }
    }

    private static List<NestedField> children(Optional<NestedField> field) {
        return field.map(NestedField::type)
                .filter(Type::isNestedType)
                .map(type -> type.asNestedType().fields())
                .orElse(List.of());
    }

    private static Column column(NestedField field, String prefix) {
        return new Column(field.fieldId(), prefix + field.name(), typeOf(field), field.isRequired());
    }

    private static String typeOf(NestedField field) {
        return field.type().isNestedType()
                ? field.type().typeId().name().toLowerCase(Locale.ROOT)
                : field.type().toString();
    }

    private static List<Difference> differences(Pair pair) {
        if (pair.a().isEmpty() || pair.b().isEmpty()) {
            return List.of(pair.a().isEmpty() ? Difference.ADDED : Difference.DROPPED);
        }
        NestedField a = pair.a().get();
        NestedField b = pair.b().get();
        List<Difference> found = new ArrayList<>();
        if (!a.name().equals(b.name())) {
            found.add(Difference.RENAMED);
        }
        if (!typeOf(a).equals(typeOf(b))) {
            found.add(Difference.RETYPED);
        }
        if (a.isRequired() != b.isRequired()) {
            found.add(b.isRequired() ? Difference.MADE_REQUIRED : Difference.MADE_OPTIONAL);
        }
        return List.copyOf(found);
    }
}
