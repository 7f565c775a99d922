package io.driftscope.scan.schema;

import io.driftscope.duckdb.CommonType;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.table.OpenTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Works out how several schemas read their own fields into the columns of the first, B's, so that all give one SQL type. */
final class RowBinder {
    /** @param pairs with this schema as A */
    record Source(OpenTable table, Schema schema, FieldPairs pairs) {
        /** The source for B's schema. */
        static Source of(OpenTable table, Schema schema) {
            return new Source(table, schema, FieldPairs.of(schema, schema, true, List.of(FieldPairs.SAME_ID)));
        }
    }

    private final List<Source> sources;
    private final boolean acrossTables;

    /** @param acrossTables whether the second source is another table. Its structs then keep the fields that B's lack. */
    RowBinder(List<Source> sources, boolean acrossTables) {
        this.sources = sources;
        this.acrossTables = acrossTables;
    }

    /** A column that is read just as its schema describes it. */
    static BoundColumn alone(OpenTable table, NestedField column) {
        return new RowBinder(List.of(Source.of(table, new Schema(column))), false)
                .columns()
                .get(0)
                .get(0);
    }

    /** For each source, the columns in B's order. */
    List<List<BoundColumn>> columns() {
        List<List<Field>> byColumn = sources.get(0).schema().columns().stream()
                .map(column -> fields("", partners(column)))
                .toList();
        return each(source -> byColumn.stream()
                .map(fields -> new BoundColumn(List.of(), fields.get(source)))
                .toList());
    }

    private <T> List<T> each(IntFunction<T> ofSource) {
        return IntStream.range(0, sources.size()).mapToObj(ofSource).toList();
    }

    private List<Optional<NestedField>> partners(NestedField inB) {
        return each(i ->
                sources.get(i).pairs().inA(inB.fieldId()).map(sources.get(i).schema()::findField));
    }

    /** A source that lacks the field reads it as the first one that has it does, and finds its default or NULL. */
    private List<Field> fields(String name, List<Optional<NestedField>> own) {
        int model = IntStream.range(0, own.size())
                .filter(i -> own.get(i).isPresent())
                .findFirst()
                .orElseThrow();
        List<Shape> shapes = shapes(each(i -> own.get(i).map(NestedField::type)));
        return each(i -> {
            Shape shape = shapes.get(i);
            if (own.get(i).isEmpty() && acrossTables && (i == 1 || model == 1)) {
                return Field.withoutDefault(name, Field.ABSENT, shape);
            }
            NestedField field = own.get(i).or(() -> own.get(model)).orElseThrow();
            boolean hasId = own.get(i).isPresent() || sources.get(i).pairs().idsHold();
            Shape stored = shape instanceof Shape.Converted converted ? converted.stored() : shape;
            return new Field(
                    name,
                    hasId ? field.fieldId() : Field.ABSENT,
                    shape,
                    new Defaults(sources.get(i).table()).of(field, stored));
        });
    }

    private List<Shape> shapes(List<Optional<Type>> given) {
        List<Optional<Type>> own = each(i -> given.get(i).filter(type -> type.typeId() != Type.TypeID.UNKNOWN));
        List<Type> types = own.stream().flatMap(Optional::stream).toList();
        if (types.isEmpty()) {
            return each(i -> new Shape.Scalar(Types.UnknownType.get()));
        }
        Type first = types.get(0);
        if (first.isNestedType() && types.stream().allMatch(type -> type.typeId() == first.typeId())) {
            return nested(own, first);
        }
        Optional<Type> promoted = Optional.of(first).filter(type -> !type.isNestedType());
        for (Type type : types) {
            promoted = promoted.flatMap(soFar -> IcebergValues.wider(soFar, type));
        }
        if (promoted.isPresent()) {
            Shape widest = new Shape.Scalar(promoted.get());
            return each(i -> widest);
        }
        List<Shape> stored =
                each(i -> asDescribed(sources.get(i).table(), own.get(i).orElse(first)));
        CommonType common = types.stream().anyMatch(Type::isNestedType)
                ? CommonType.TEXT
                : CommonType.of(stored.stream()
                        .map(shape -> new SqlType(shape.sqlType()))
                        .toList());
        return each(i -> new Shape.Converted(stored.get(i), common));
    }

    private static Shape asDescribed(OpenTable table, Type type) {
        return alone(table, NestedField.optional(Integer.MAX_VALUE, "value", type))
                .field()
                .shape();
    }

    private List<Shape> nested(List<Optional<Type>> own, Type first) {
        IntFunction<List<Shape>> part = index -> shapes(each(i ->
                own.get(i).map(type -> type.asNestedType().fields().get(index).type())));
        if (first.isListType()) {
            return part.apply(0).stream().<Shape>map(Shape.ListOf::new).toList();
        } else if (first.isMapType()) {
            List<Shape> keys = part.apply(0);
            List<Shape> values = part.apply(1);
            return each(i -> new Shape.MapOf(keys.get(i), values.get(i)));
        }
        List<List<Optional<NestedField>>> members = new ArrayList<>();
        for (NestedField field : first.asStructType().fields()) {
            members.add(
                    own.get(0).isPresent()
                            ? partners(field)
                            : each(i ->
                                    own.get(i).map(type -> type.asStructType().field(field.name()))));
        }
        if (acrossTables && own.get(0).isPresent()) {
            own.get(1).stream()
                    .flatMap(type -> type.asStructType().fields().stream())
                    .filter(field -> sources.get(1).pairs().inB(field.fieldId()).isEmpty())
                    .forEach(field -> members.add(each(i -> Optional.of(field).filter(onlyInA -> i == 1))));
        }
        List<String> names = Sql.distinctNames(members.stream()
                .map(member -> member.stream()
                        .flatMap(Optional::stream)
                        .findFirst()
                        .orElseThrow()
                        .name())
                .toList());
        List<List<Field>> fields = IntStream.range(0, members.size())
                .mapToObj(index -> fields(names.get(index), members.get(index)))
                .toList();
        return each(
                i -> new Shape.Struct(fields.stream().map(field -> field.get(i)).toList()));
    }
}
