package io.driftscope.compute.changes;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.CanonicalValues;
import io.driftscope.duckdb.SqlType;
import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.scan.schema.Shape;
import java.util.List;
import java.util.stream.Stream;

/**
 * A column of the rows, or a field inside one of its structs.
 *
 * @param fields the names that lead into the column
 */
public record RowPath(RowColumn column, List<String> fields, SqlType type) {
    public String name() {
        return Stream.concat(Stream.of(column.name()), fields.stream()).collect(joining("."));
    }

    /** The shape in which a version reads it, given how that version reads its column. */
    Shape shapeIn(BoundColumn bound) {
        Shape shape = bound.field().shape();
        for (String name : fields) {
            shape = ((Shape.Struct) shape)
                    .fields().stream()
                            .filter(field -> field.name().equals(name))
                            .findFirst()
                            .orElseThrow()
                            .shape();
        }
        return shape;
    }

    /** SQL for its value, among columns with one of {@link RowColumn}'s prefixes. */
    public String in(String prefix) {
        return fields.stream().reduce(column.in(prefix), CanonicalValues::field);
    }
}
