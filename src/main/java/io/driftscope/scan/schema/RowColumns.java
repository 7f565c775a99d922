package io.driftscope.scan.schema;

import static java.util.stream.Collectors.joining;

import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Binds whole rows. Each version reads its own fields into B's columns, as {@link FieldPairs} pairs them, and in types
 * that hold the values of all. So neither a rename nor a new type changes a row.
 */
public final class RowColumns {
    /**
     * A top-level column of B, and how each side reads it. Both give the same SQL type.
     *
     * @param inA false where A is another table, and has no such column
     * @param widensFloats whether it holds floats on one side and doubles on the other
     */
    public record Bound(NestedField field, BoundColumn a, BoundColumn b, boolean inA, boolean widensFloats) {}

    private final Comparison comparison;
    private final List<RowBinder.Source> sources = new ArrayList<>();
    private final List<Bound> columns = new ArrayList<>();
    /** How the snapshots of B's table read the columns, by their schema's id. */
    private final Map<Integer, List<BoundColumn>> bySchema = new HashMap<>();

    /** @param others further versions of B's table whose rows will be read, and whose types must fit too */
    public RowColumns(Comparison comparison, List<Version> others) {
        this.comparison = comparison;
        Map<Integer, Version> bySchemaId = new HashMap<>();
        others.stream()
                .filter(version -> version.snapshot().isPresent() && version.sharesTableWith(comparison.b()))
                .forEach(version -> bySchemaId.put(version.schema().schemaId(), version));
        sources.add(RowBinder.Source.of(comparison.b().table(), comparison.schemaB()));
        sources.add(new RowBinder.Source(comparison.a().table(), comparison.schemaA(), FieldPairs.of(comparison)));
        bySchemaId.values().forEach(version -> sources.add(source(version)));
        List<List<BoundColumn>> bound = new RowBinder(sources, comparison.isAcrossTables()).columns();
        for (int i = 0; i < bound.get(0).size(); i++) {
            NestedField field = comparison.schemaB().columns().get(i);
            columns.add(new Bound(
                    field,
                    bound.get(1).get(i),
                    bound.get(0).get(i),
                    !comparison.isAcrossTables()
                            || sources.get(1).pairs().inA(field.fieldId()).isPresent(),
                    sources.get(1)
                            .pairs()
                            .inA(field.fieldId())
                            .map(comparison.schemaA()::findField)
                            .filter(inA -> floatsIn(inA) != floatsIn(field))
                            .isPresent()));
        }
        for (int i = 0; i < sources.size(); i++) {
            if (i != 1 || !comparison.isAcrossTables()) {
                bySchema.putIfAbsent(sources.get(i).schema().schemaId(), bound.get(i));
            }
        }
    }

    private static long floatsIn(NestedField column) {
        return TypeUtil.indexById(Types.StructType.of(column)).values().stream()
                .filter(field -> field.type().typeId() == Type.TypeID.FLOAT)
                .count();
    }

    private RowBinder.Source source(Version version) {
        return new RowBinder.Source(
                version.table(),
                version.schema(),
                new SchemaHistory(version.table())
                        .pairs(
                                version.schema(),
                                version.snapshot(),
                                comparison.schemaB(),
                                comparison.b().snapshot()));
    }

    public List<Bound> columns() {
        return List.copyOf(columns);
    }

    /** How a version of either table reads the column at this position. */
    public BoundColumn in(Version version, int position) {
        Bound column = columns.get(position);
        if (!version.sharesTableWith(comparison.b())) {
            return column.a();
        } else if (version.snapshot().isEmpty()) {
            return column.b();
        }
        BoundColumn own = bySchema.computeIfAbsent(version.schema().schemaId(), id -> {
                    List<RowBinder.Source> all = Stream.concat(sources.stream(), Stream.of(source(version)))
                            .toList();
                    return new RowBinder(all, comparison.isAcrossTables())
                            .columns()
                            .get(sources.size());
                })
                .get(position);
        if (!own.field().shape().sqlType().equals(column.b().field().shape().sqlType())) {
            throw new UserException(
                    "The column " + column.field().name() + " has a different type at snapshot " + version.id()
                            + ", and its values there may not fit "
                            + typeName(column.field().type()) + ".",
                    "Compare that snapshot with B directly, or pick snapshots from after the type changed.");
        }
        return own;
    }

    /** The table's own field or, where it has none, NULL in the type of the other's. */
    static BoundColumn inOwnTable(OpenTable table, Optional<NestedField> own, Optional<NestedField> other) {
        BoundColumn column = RowBinder.alone(table, own.or(() -> other).orElseThrow());
        return own.isPresent()
                ? column
                : new BoundColumn(
                        List.of(),
                        Field.withoutDefault("", Field.ABSENT, column.field().shape()));
    }

    /** The type's name for messages, without field ids. */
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
}
