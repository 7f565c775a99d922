package io.driftscope.scan.schema;

import io.driftscope.table.OpenTable;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Works out how one side reads a field, given the other side's matching field. Both sides get the same shape wherever
 * the types allow: promoted types are widened, and a struct's fields can be called by either side's names.
 */
public final class FieldBinder {
    private final Defaults defaults;

    private final FieldPairs pairs;

    /** For fields that are read just as one schema describes them. */
    public FieldBinder(OpenTable table) {
        this(table, new FieldPairs(Map.of(), Map.of(), true));
    }

    FieldBinder(OpenTable table, FieldPairs pairs) {
        this.defaults = new Defaults(table);
        this.pairs = pairs;
    }

    /**
     * @param own the field on this side, if it has one
     * @param a what side A has, or else B's field
     * @param b what side B has, or else A's field
     */
    Field bind(String name, @Nullable NestedField own, NestedField a, NestedField b) {
        NestedField described = own == null ? b : own;
        Shape shape = shape(described.type(), a.type(), b.type());
        return new Field(name, own == null ? Field.ABSENT : own.fieldId(), shape, defaults.of(described, shape));
    }

    /** A field that is read just as one schema describes it. */
    public BoundColumn bind(List<NestedField> chain) {
        NestedField field = SchemaNames.last(chain);
        return new BoundColumn(
                chain.subList(0, chain.size() - 1).stream()
                        .map(struct -> parent(struct, struct.fieldId()))
                        .toList(),
                bind("", field, field, field));
    }

    BoundColumn.Parent parent(NestedField struct, int idOnThisSide) {
        return new BoundColumn.Parent(idOnThisSide, defaults.has(struct));
    }

    private Shape shape(Type own, Type a, Type b) {
        Type other = own.equals(a) ? b : a;
        if (own.typeId() == Type.TypeID.UNKNOWN && other.isNestedType()) {
            return shape(other, other, other);
        }
        if (!own.isNestedType()) {
            return new Shape.Scalar(IcebergValues.wider(a, b).orElse(own));
        }
        if (a.typeId() != b.typeId()) {
            return shape(own, own, own);
        }
        if (own.isListType()) {
            return new Shape.ListOf(shapeOf(type -> type.asListType().elementType(), own, a, b));
        }
        if (own.isMapType()) {
            return new Shape.MapOf(
                    shapeOf(type -> type.asMapType().keyType(), own, a, b),
                    shapeOf(type -> type.asMapType().valueType(), own, a, b));
        }
        return struct(own.asStructType(), a.asStructType(), b.asStructType());
    }

    private Shape shapeOf(UnaryOperator<Type> part, Type own, Type a, Type b) {
        return shape(part.apply(own), part.apply(a), part.apply(b));
    }

    private Shape struct(Types.StructType own, Types.StructType a, Types.StructType b) {
        // DuckDB cannot hold two names that differ only in case.
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<Field> fields = new ArrayList<>();
        for (boolean isB : List.of(true, false)) {
            Types.StructType side = isB ? b : a;
            requireDistinctNames(side);
            for (NestedField named : side.fields()) {
                if (names.add(named.name())) {
                    NestedField inA = isB ? counterpart(a, named, pairs.inA(named.fieldId())) : named;
                    NestedField inB = isB ? named : counterpart(b, named, pairs.inB(named.fieldId()));
                    fields.add(bind(
                            named.name(),
                            own.equals(a) ? inA : inB,
                            Objects.requireNonNullElse(inA, named),
                            Objects.requireNonNullElse(inB, named)));
                }
            }
        }
        return new Shape.Struct(List.copyOf(fields));
    }

    /** The field of that name, or else the same field under another name. */
    private static @Nullable NestedField counterpart(
            Types.StructType struct, NestedField named, Optional<Integer> partner) {
        NestedField sameName = struct.caseInsensitiveField(named.name());
        return sameName != null ? sameName : partner.map(struct::field).orElse(null);
    }

    private static void requireDistinctNames(Types.StructType struct) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (NestedField field : struct.fields()) {
            if (!seen.add(field.name())) {
                throw new UserException(
                        "The struct has two fields named " + field.name() + " that differ only in letter case.",
                        "Name one of its fields instead of the whole struct.");
            }
        }
    }
}
