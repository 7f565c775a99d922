package io.driftscope.scan;

import static java.util.stream.Collectors.joining;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.duckdb.Sql;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/** Binds whole rows: both sides onto B's schema by field id at every depth, so that a rename changes no row. */
public final class RowColumns {
    /**
     * A top-level column of B, and how each side reads it.
     *
     * @param inA false where A is another table, and has no such column
     */
    public record Bound(NestedField field, BoundColumn a, BoundColumn b, boolean inA) {}

    private final Defaults defaults;
    private final Schema other;

    private RowColumns(OpenTable table, Schema other) {
        this.defaults = new Defaults(table);
        this.other = other;
    }

    public static List<Bound> of(Comparison comparison) {
        if (comparison.isAcrossTables()) {
            return ColumnMatch.of(comparison).stream()
                    .filter(pair -> pair.b().isPresent())
                    .map(pair -> new Bound(
                            pair.b().orElseThrow(),
                            inOwnTable(comparison.a().table(), pair.a(), pair.b()),
                            inOwnTable(comparison.b().table(), pair.b(), pair.a()),
                            pair.a().isPresent()))
                    .toList();
        }
        RowColumns binder = new RowColumns(comparison.b().table(), comparison.schemaA());
        return comparison.schemaB().columns().stream()
                .map(field -> {
                    BoundColumn column = binder.column(field);
                    return new Bound(field, column, column, true);
                })
                .toList();
    }

    /** The table's own field or, where it has none, NULL in the type of the other's. */
    static BoundColumn inOwnTable(OpenTable table, Optional<NestedField> own, Optional<NestedField> other) {
        BoundColumn column =
                new RowColumns(table, new Schema()).column(own.or(() -> other).orElseThrow());
        return own.isPresent()
                ? column
                : new BoundColumn(
                        List.of(),
                        Field.withoutDefault("", Field.ABSENT, column.field().shape()));
    }

    /** As people write it, without field ids. */
    public static String typeName(Type type) {
        if (!type.isNestedType()) {
            return type.toString();
        }
        return type.asNestedType().fields().stream()
                .map(field -> (type.isStructType() ? field.name() + ": " : "") + typeName(field.type()))
                .collect(joining(", ", type.typeId().name().toLowerCase(Locale.ROOT) + "<", ">"));
    }

    /** SQL for the value of a field that a row lacks. */
    public static String fallbackOf(BoundColumn column) {
        return column.field().typedFallback();
    }

    private BoundColumn column(NestedField field) {
        return new BoundColumn(List.of(), field("", field));
    }

    private Field field(String name, NestedField field) {
        Shape shape = shape(field);
        return new Field(name, field.fieldId(), shape, defaults.of(field, shape));
    }

    private Shape shape(NestedField field) {
        Type type = field.type();
        if (!type.isNestedType()) {
            // A may be the later side, and have the wider type.
            Type elsewhere = other.findType(field.fieldId());
            return new Shape.Scalar(
                    (elsewhere == null || elsewhere.isNestedType())
                            ? type
                            : IcebergValues.wider(type, elsewhere).orElse(type));
        }
        List<NestedField> parts = type.asNestedType().fields();
        if (type.isListType()) {
            return new Shape.ListOf(shape(parts.get(0)));
        }
        if (type.isMapType()) {
            return new Shape.MapOf(shape(parts.get(0)), shape(parts.get(1)));
        }
        List<String> names =
                Sql.distinctNames(parts.stream().map(NestedField::name).toList());
        return new Shape.Struct(IntStream.range(0, parts.size())
                .mapToObj(i -> field(names.get(i), parts.get(i)))
                .toList());
    }
}
