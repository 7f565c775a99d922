package io.driftscope.scan.schema;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.CommonType;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import java.util.List;
import java.util.function.Predicate;
import org.apache.iceberg.types.Type;

/** The type that a {@link Field} is read as. */
public sealed interface Shape {
    String sqlType();

    /** Whether this shape, or one inside its structs, lists and maps, passes the test. */
    default boolean contains(Predicate<Shape> test) {
        return test.test(this)
                || (this instanceof ListOf list && list.element().contains(test))
                || (this instanceof MapOf map
                        && (map.key().contains(test) || map.value().contains(test)))
                || (this instanceof Struct struct
                        && struct.fields().stream()
                                .anyMatch(field -> field.shape().contains(test)));
    }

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

    /** Read as the table describes it, and then turned into a type that holds another version's values too. */
    record Converted(Shape stored, CommonType common) implements Shape {
        @Override
        public String sqlType() {
            return common.type().name();
        }

        public String convert(String sql) {
            return common.convert(sql, new SqlType(stored.sqlType()));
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
