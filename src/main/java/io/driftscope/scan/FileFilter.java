package io.driftscope.scan;

import static java.util.Objects.requireNonNullElse;

import io.driftscope.question.Expression.Operation;
import io.driftscope.question.Expression.Variable;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.scan.schema.Field;
import io.driftscope.scan.schema.IcebergValues;
import io.driftscope.scan.schema.Shape;
import io.driftscope.table.OpenTable;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Skips the data files that partition values or column bounds prove to hold no matching row. It uses only the parts of
 * a filter that are certainly safe, and DuckDB applies the whole filter again.
 */
public final class FileFilter {
    private final ZoneId zone;
    private final Map<String, Types.NestedField> usable = new HashMap<>();
    private final Set<Integer> statisticsIds = new HashSet<>();
    private final Expression condition;

    /** The filters are conditions over the slots of {@code columns}. */
    public FileFilter(
            OpenTable table, List<io.driftscope.question.Expression> filters, List<BoundColumn> columns, ZoneId zone) {
        this.zone = zone;
        for (int position = 0; position < columns.size(); position++) {
            Field field = columns.get(position).field();
            if (columns.get(position).parents().isEmpty()
                    && field.id() != Field.ABSENT
                    && field.shape() instanceof Shape.Scalar scalar
                    && hasComparableBounds(table, field.id(), scalar.type())) {
                usable.put(
                        BoundColumn.slot(position),
                        Types.NestedField.optional(field.id(), "field_" + field.id(), scalar.type()));
            }
        }
        this.condition = filters.stream().map(this::translate).reduce(Expressions.alwaysTrue(), Expressions::and);
    }

    /** A date that was promoted to a timestamp leaves bounds in days behind, and a replaced table those of any type. */
    private static boolean hasComparableBounds(OpenTable table, int id, Type type) {
        return type.isPrimitiveType()
                && type.typeId() != Type.TypeID.UNKNOWN
                && table.metadata().schemas().stream()
                        .map(schema -> schema.findType(id))
                        .allMatch(former -> former == null
                                || (IcebergValues.isOneField(former, type)
                                        && (former.typeId() == Type.TypeID.DATE)
                                                == (type.typeId() == Type.TypeID.DATE)));
    }

    /** The fields whose bounds are needed. */
    public Set<Integer> statisticsIds() {
        return Set.copyOf(statisticsIds);
    }

    public List<Slice> keep(List<Slice> slices) {
        if (condition.op() == Expression.Operation.TRUE) {
            return slices;
        }
        Schema schema = new Schema(usable.values().stream().distinct().toList());
        InclusiveMetricsEvaluator bounds = new InclusiveMetricsEvaluator(schema, condition);

        Map<Integer, Evaluator> partitions = new HashMap<>();
        return slices.stream()
                .filter(slice -> partitions
                        .computeIfAbsent(slice.spec().specId(), id -> partitionFilter(slice.spec(), schema))
                        .eval(slice.file().partition()))
                // ORC keeps the bounds of timestamps to the millisecond only.
                .filter(slice -> slice.file().format() == FileFormat.ORC
                        || slice.recordCount() <= 0
                        || bounds.eval(slice.file()))
                .toList();
    }

    /** A transform takes constants only in the type that its spec knows, which a promotion may have widened. */
    private Evaluator partitionFilter(PartitionSpec spec, Schema schema) {
        Types.StructType columns = Types.StructType.of(schema.columns().stream()
                .map(column -> Types.NestedField.optional(
                        column.fieldId(),
                        column.name(),
                        requireNonNullElse(spec.schema().findType(column.fieldId()), column.type())))
                .toList());
        Expression bound = Binder.bind(columns, condition, true);
        return new Evaluator(spec.partitionType(), Projections.inclusive(spec).project(bound));
    }

    /** True for at least the rows that the filter keeps. Nothing is negated, so "true" can stand for any part. */
    private Expression translate(io.driftscope.question.Expression filter) {
        if (!(filter instanceof Operation operation)) {
            return Expressions.alwaysTrue();
        }
        var operands = operation.operands();
        return switch (operation.operator()) {
            case AND -> operands.stream().map(this::translate).reduce(Expressions.alwaysTrue(), Expressions::and);
            case OR -> operands.stream().map(this::translate).reduce(Expressions.alwaysFalse(), Expressions::or);
            case IS_NULL -> predicate(operation, (name, values) -> Expressions.isNull(name));
            case IS_NOT_NULL -> predicate(operation, (name, values) -> Expressions.notNull(name));
            case EQUAL, IN -> predicate(operation, Expressions::in);
            case LESS -> predicate(operation, (name, values) -> Expressions.lessThan(name, values.get(0)));
            case LESS_OR_EQUAL ->
                predicate(operation, (name, values) -> Expressions.lessThanOrEqual(name, values.get(0)));
            case GREATER -> predicate(operation, (name, values) -> Expressions.greaterThan(name, values.get(0)));
            case GREATER_OR_EQUAL ->
                predicate(operation, (name, values) -> Expressions.greaterThanOrEqual(name, values.get(0)));
            case BETWEEN ->
                predicate(
                        operation,
                        (name, values) -> Expressions.and(
                                Expressions.greaterThanOrEqual(name, values.get(0)),
                                Expressions.lessThanOrEqual(name, values.get(1))));
            default -> Expressions.alwaysTrue();
        };
    }

    private Expression predicate(Operation operation, BiFunction<String, List<Object>, Expression> build) {
        Types.NestedField field = operation.operands().get(0) instanceof Variable slot ? usable.get(slot.name()) : null;
        if (field == null) {
            return Expressions.alwaysTrue();
        }
        List<Object> values = operation.operands().stream()
                .skip(1)
                .flatMap(constant -> FilterLiterals.valueOf(constant, field.type(), zone).stream())
                .toList();
        if (values.size() < operation.operands().size() - 1) {
            return Expressions.alwaysTrue();
        }
        statisticsIds.add(field.fieldId());
        return build.apply(field.name(), values);
    }
}
