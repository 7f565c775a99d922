package io.driftscope.scan.schema;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.table.Comparison;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Decides what a name means on each side: the column that had that name at that snapshot; else the same field under its
 * other name; else the field's initial default, or NULL.
 */
public final class NameResolver {
    /** The first {@code namesUsed} typed names lead to the column; the rest reach into its value. */
    public record Resolved(BoundColumn a, BoundColumn b, int namesUsed, Optional<SchemaChange> change) {}

    private final Schema schemaA;
    private final Schema schemaB;
    private final List<Schema> allSchemas;
    private final Comparison comparison;
    private final FieldPairs pairs;
    private final FieldBinder binder;

    /** A field as some schema describes it, and the ids that fields of that schema have on either side. */
    private record Found(
            List<NestedField> chain, IntFunction<Optional<Integer>> inA, IntFunction<Optional<Integer>> inB) {
        int id() {
            return SchemaNames.last(chain).fieldId();
        }
    }

    public NameResolver(Comparison comparison) {
        this.schemaA = comparison.schemaA();
        this.schemaB = comparison.schemaB();
        this.allSchemas = comparison.b().table().schemasNewestFirst();
        this.comparison = comparison;
        this.pairs = FieldPairs.of(comparison);
        this.binder = new FieldBinder(comparison.b().table(), pairs);
    }

    public Map<String, List<String>> knownNames() {
        return SchemaNames.all(Stream.concat(Stream.of(schemaB, schemaA), allSchemas.stream())
                .distinct()
                .toList());
    }

    public Resolved resolve(List<String> names) {
        Optional<List<NestedField>> namedInA = SchemaNames.byNames(schemaA, names);
        Optional<List<NestedField>> namedInB = SchemaNames.byNames(schemaB, names);
        Found found = namedInB.map(chain -> new Found(chain, pairs::inA, Optional::of))
                .or(() -> namedInA.map(chain -> new Found(chain, Optional::of, pairs::inB)))
                .or(() -> atAnotherTime(names))
                .orElseThrow(() -> unknown(names));
        List<NestedField> known = found.chain();
        Optional<List<NestedField>> a =
                namedInA.or(() -> found.inA().apply(found.id()).flatMap(id -> SchemaNames.byId(schemaA, id)));
        Optional<List<NestedField>> b =
                namedInB.or(() -> found.inB().apply(found.id()).flatMap(id -> SchemaNames.byId(schemaB, id)));
        List<NestedField> likeA = a.or(() -> b).orElse(known);
        List<NestedField> likeB = b.or(() -> a).orElse(known);
        if (likeA.size() != likeB.size()) {
            throw new UserException(
                    String.join(".", names) + " is inside a struct on one side only, so the sides cannot be compared.",
                    "");
        }
        return new Resolved(
                bind(a, known, found.inA(), likeA, likeB),
                bind(b, known, found.inB(), likeA, likeB),
                known.size(),
                change(String.join(".", names.subList(0, known.size())), a, b));
    }

    /** A name from before or after both sides keeps a question working while the user steps through history. */
    private Optional<Found> atAnotherTime(List<String> names) {
        SchemaHistory history = new SchemaHistory(comparison.b().table());
        Function<Schema, Optional<Found>> in = schema -> SchemaNames.byNames(schema, names)
                .map(chain -> new Found(
                        chain,
                        history.pairs(
                                schema,
                                Optional.empty(),
                                schemaA,
                                comparison.a().snapshot())::inB,
                        history.pairs(
                                schema,
                                Optional.empty(),
                                schemaB,
                                comparison.b().snapshot())::inB));
        return allSchemas.stream()
                .flatMap(schema -> in.apply(schema).stream())
                .filter(found -> found.inA().apply(found.id()).isPresent()
                        || found.inB().apply(found.id()).isPresent())
                .findFirst()
                .or(() -> in.apply(allSchemas.get(0)));
    }

    /** A side that lacks the field may still have the structs that lead to it in {@code known}. */
    private BoundColumn bind(
            Optional<List<NestedField>> own,
            List<NestedField> known,
            IntFunction<Optional<Integer>> idOnThisSide,
            List<NestedField> likeA,
            List<NestedField> likeB) {
        List<NestedField> chain = own.orElse(known);
        Field field = binder.bind(
                "", own.map(SchemaNames::last).orElse(null), SchemaNames.last(likeA), SchemaNames.last(likeB));
        List<BoundColumn.Parent> structs = chain.subList(0, chain.size() - 1).stream()
                .map(parent -> binder.parent(
                        parent,
                        own.isPresent()
                                ? parent.fieldId()
                                : idOnThisSide.apply(parent.fieldId()).orElse(Field.ABSENT)))
                .toList();
        return new BoundColumn(structs, field);
    }

    private Optional<SchemaChange> change(String typed, Optional<List<NestedField>> a, Optional<List<NestedField>> b) {
        Optional<SchemaChange.Described> inA = a.map(NameResolver::describe);
        Optional<SchemaChange.Described> inB = b.map(NameResolver::describe);
        SchemaChange.Kind kind;
        if (a.isEmpty() || b.isEmpty()) {
            kind = a.isEmpty() && b.isEmpty() ? SchemaChange.Kind.NEITHER_SIDE : SchemaChange.Kind.ONE_SIDED;
        } else if (!arePartners(SchemaNames.last(a.get()), SchemaNames.last(b.get()))) {
            kind = SchemaChange.Kind.REPLACED;
        } else if (!areAlike(
                SchemaNames.last(a.get()).type(), SchemaNames.last(b.get()).type())) {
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
                SchemaNames.dotted(chain),
                RowColumns.typeName(SchemaNames.last(chain).type()));
    }

    private boolean arePartners(NestedField a, NestedField b) {
        return pairs.inA(b.fieldId()).equals(Optional.of(a.fieldId()));
    }

    /** Comments and nullability change no value, and do not count. */
    private boolean areAlike(Type a, Type b) {
        if (!a.isNestedType() || a.typeId() != b.typeId()) {
            return a.equals(b);
        }
        List<NestedField> inA = a.asNestedType().fields();
        List<NestedField> inB = b.asNestedType().fields();
        return inA.size() == inB.size()
                && IntStream.range(0, inA.size())
                        .allMatch(i -> inA.get(i).name().equals(inB.get(i).name())
                                && arePartners(inA.get(i), inB.get(i))
                                && areAlike(inA.get(i).type(), inB.get(i).type()));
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
