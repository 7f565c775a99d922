package io.driftscope.scan;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import java.util.List;
import org.apache.iceberg.types.Type;

/** The type that a {@link Field} is read as. */
public sealed interface Shape {
    String sqlType();

    /** A primitive or a variant. */
    record Scalar(Type type) implements Shape {
        @Override
        public String sqlType() {
            return IcebergValues.sqlType(type);
        }
    }

    record Struct(List<Field> fields) implements Shape {
        @Override
        public String sqlType() {
            return fields.stream()
                    .map(field ->
                            Sql.identifier(field.name()) + " " + field.shape().sqlType())
                    .collect(joining(", ", "STRUCT(", ")"));
        }
    }

    record ListOf(Shape element) implements Shape {
        @Override
        public String sqlType() {
            return element.sqlType() + "[]";
        }
    }

    record MapOf(Shape key, Shape value) implements Shape {
        @Override
        public String sqlType() {
            return "MAP(" + key.sqlType() + ", " + value.sqlType() + ")";
        }
    }

    /** Whatever each file holds: for a delete's key column that no remaining schema describes. */
    record AsStored() implements Shape {
        @Override
        public String sqlType() {
            throw new IllegalStateException("Only the files know this type");
        }
    }
}
