package io.driftscope.scan.schema;

import io.driftscope.table.Comparison;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.types.Types.NestedField;

/** Decides what a name means in each of two tables. A mapped column can be called by either of its names. */
public final class CrossTableNames {
    private final Comparison comparison;
    private final List<ColumnMatch.Pair> pairs;

    public CrossTableNames(Comparison comparison) {
        this.comparison = comparison;
        this.pairs = ColumnMatch.of(comparison);
    }

    public Map<String, List<String>> knownNames() {
        return SchemaNames.all(List.of(comparison.schemaB(), comparison.schemaA()));
    }

    public NameResolver.Resolved resolve(List<String> names) {
        List<String> first = names.subList(0, 1);
        ColumnMatch.Pair pair = SchemaNames.byNames(comparison.schemaB(), first)
                .flatMap(chain -> pairs.stream()
                        .filter(found -> found.b().equals(Optional.of(chain.get(0))))
                        .findFirst())
                .or(() -> SchemaNames.byNames(comparison.schemaA(), first)
                        .flatMap(chain -> pairs.stream()
                                .filter(found -> found.a().equals(Optional.of(chain.get(0))))
                                .findFirst()))
                .orElseThrow(() -> new UserException(
                        "Neither table has a column " + names.get(0) + ".",
                        Spelling.advice(names.get(0), knownNames().keySet())));
        Optional<SchemaChange.Described> inA = pair.a().map(CrossTableNames::describe);
        Optional<SchemaChange.Described> inB = pair.b().map(CrossTableNames::describe);
        Optional<SchemaChange.Kind> kind = (inA.isEmpty() || inB.isEmpty())
                ? Optional.of(SchemaChange.Kind.ONE_SIDED)
                : Optional.of(SchemaChange.Kind.RETYPED)
                        .filter(retyped -> !inA.get().type().equals(inB.get().type()));
        return new NameResolver.Resolved(
                RowColumns.inOwnTable(comparison.a().table(), pair.a(), pair.b()),
                RowColumns.inOwnTable(comparison.b().table(), pair.b(), pair.a()),
                1,
                kind.map(found -> new SchemaChange(names.get(0), found, inA, inB)));
    }

    private static SchemaChange.Described describe(NestedField field) {
        return new SchemaChange.Described(field.name(), RowColumns.typeName(field.type()));
    }
}
