package io.driftscope.scan;

import static java.util.stream.Collectors.joining;

import io.driftscope.catalog.Comparison;
import io.driftscope.duckdb.Sql;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Decides what a name means on each side: the column that bore it at that snapshot; else the same field under its other
 * name; else the field's initial default, or NULL.
 */
public final class NameResolver {
    /** The first {@code namesUsed} typed names lead to the column; the rest reach into its value. */
    public record Resolved(BoundColumn a, BoundColumn b, int namesUsed, Optional<SchemaChange> change) {}

    private final Schema schemaA;
    private final Schema schemaB;
    private final List<Schema> allSchemas;
    private final FieldBinder binder;

    public NameResolver(Comparison comparison) {
        this.schemaA = comparison.schemaA();
        this.schemaB = comparison.schemaB();
        this.allSchemas = comparison.b().table().schemasNewestFirst();
        this.binder = new FieldBinder(comparison.b().table());
    }

    public Map<String, List<String>> knownNames() {
        return SchemaNames.all(Stream.concat(Stream.of(schemaB, schemaA), allSchemas.stream())
                .distinct()
                .toList());
    }

    public Resolved resolve(List<String> names) {
        Optional<List<NestedField>> namedInA = SchemaNames.byNames(schemaA, names);
        Optional<List<NestedField>> namedInB = SchemaNames.byNames(schemaB, names);
        List<NestedField> known =
                namedInB.or(() -> namedInA).or(() -> atAnotherTime(names)).orElseThrow(() -> unknown(names));
        int id = SchemaNames.last(known).fieldId();
        Optional<List<NestedField>> a = namedInA.or(() -> SchemaNames.byId(schemaA, id));
        Optional<List<NestedField>> b = namedInB.or(() -> SchemaNames.byId(schemaB, id));
        List<NestedField> likeA = a.or(() -> b).orElse(known);
        List<NestedField> likeB = b.or(() -> a).orElse(known);
        if (likeA.size() != likeB.size()) {
            throw new UserException(
                    String.join(".", names)
                            + " leads through a struct on one side only, so the sides cannot be compared.",
                    "");
        }
        return new Resolved(
                bind(schemaA, a, likeA, likeB),
                bind(schemaB, b, likeA, likeB),
                known.size(),
                change(String.join(".", names.subList(0, known.size())), a, b));
    }

    /** A name from before or after both sides keeps a question working while the user steps through history. */
    private Optional<List<NestedField>> atAnotherTime(List<String> names) {
        Optional<List<NestedField>> current = SchemaNames.byNames(allSchemas.get(0), names);
        return allSchemas.stream()
                .flatMap(schema -> SchemaNames.byNames(schema, names).stream())
                .filter(chain -> Stream.of(schemaA, schemaB)
                        .anyMatch(side -> side.findField(SchemaNames.last(chain).fieldId()) != null))
                .findFirst()
                .or(() -> current);
    }

    private BoundColumn bind(
            Schema side, Optional<List<NestedField>> own, List<NestedField> likeA, List<NestedField> likeB) {
        List<NestedField> chain = own.orElse(likeB);
        List<NestedField> parents = chain.subList(0, chain.size() - 1);
        Field field = binder.bind(
                "", own.map(SchemaNames::last).orElse(null), SchemaNames.last(likeA), SchemaNames.last(likeB));
        List<BoundColumn.Parent> structs = parents.stream()
                .map(parent -> binder.parent(parent, side.findField(parent.fieldId()) != null))
                .toList();
        return new BoundColumn(structs, field);
    }

    private static Optional<SchemaChange> change(
            String typed, Optional<List<NestedField>> a, Optional<List<NestedField>> b) {
        Optional<SchemaChange.Described> inA = a.map(NameResolver::describe);
        Optional<SchemaChange.Described> inB = b.map(NameResolver::describe);
        SchemaChange.Kind kind;
        if (a.isEmpty() || b.isEmpty()) {
            kind = a.isEmpty() && b.isEmpty() ? SchemaChange.Kind.NEITHER_SIDE : SchemaChange.Kind.ONE_SIDED;
        } else if (SchemaNames.last(a.get()).fieldId()
                != SchemaNames.last(b.get()).fieldId()) {
            kind = SchemaChange.Kind.REPLACED;
        } else if (!signature(SchemaNames.last(a.get()).type(), true)
                .equals(signature(SchemaNames.last(b.get()).type(), true))) {
            kind = SchemaChange.Kind.RETYPED;
        } else if (!inA.equals(inB)) {
            kind = SchemaChange.Kind.RENAMED;
        } else {
            return Optional.empty();
        }
        return Optional.of(new SchemaChange(typed, kind, inA, inB));
    }

    private static SchemaChange.Described describe(List<NestedField> chain) {
        return new SchemaChange.Described(
                SchemaNames.dotted(chain), signature(SchemaNames.last(chain).type(), false));
    }

    /** A type without its comments and nullability, which change no value. */
    private static String signature(Type type, boolean withIds) {
        if (!type.isNestedType()) {
            return type.toString();
        }
        return type.asNestedType().fields().stream()
                .map(field -> (type.isStructType() ? field.name() + (withIds ? "#" + field.fieldId() : "") + ": " : "")
                        + signature(field.type(), withIds))
                .collect(joining(", ", type.typeId().name().toLowerCase(Locale.ROOT) + "<", ">"));
    }

    private UserException unknown(List<String> names) {
        String typed = String.join(".", names);
        if (typed.matches("(?s)[‘’“”].*")) {
            return new UserException(
                    "There is no column " + typed + ".",
                    "Use straight quotes: 'text' for a value and \"name\" for a column.");
        }
        Map<String, List<String>> known = SchemaNames.all(List.of(schemaB, schemaA));
        Function<String, String> asSql = name -> known.getOrDefault(name, List.of(name)).stream()
                .map(Sql::readableIdentifier)
                .collect(joining("."));
        return new UserException(
                "There is no column " + typed + ".",
                Spelling.nearest(typed, known.keySet())
                        .or(() -> Spelling.nearest(names.get(names.size() - 1), known.keySet()))
                        .map(nearest -> "Did you mean " + asSql.apply(nearest) + "?")
                        .orElse("The columns are: " + Spelling.firstOf(known.keySet())
                                + ". A text value needs single quotes: " + Sql.string(typed) + "."));
    }
}
