package io.driftscope.findings.engine;

import io.driftscope.compute.changes.RowPath;
import io.driftscope.duckdb.Sql;
import io.driftscope.engine.sql.Source;
import io.driftscope.engine.sql.Target;
import io.driftscope.engine.sql.expression.Casts;
import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.engine.sql.expression.Literals;
import io.driftscope.engine.sql.expression.TypeFamily;
import io.driftscope.engine.sql.expression.Untranslatable;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.RowsUnavailable;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.read.Workspace;
import io.driftscope.scan.schema.Field;
import io.driftscope.scan.schema.Shape;
import io.driftscope.table.Version;
import java.util.Optional;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/** How a column travels: the engine's SQL that sends it, and DuckDB's that reads the text which arrives. */
record RemoteColumns(Target target, TableRows rows, Workspace workspace) {
    /** The column's value in a version that has a snapshot, in the type that holds it in every version. */
    Fragment value(Version version, TableColumn column) {
        Field field = fieldOf(version, column);
        if (field.shape().contains(Shape.Converted.class::isInstance)) {
            throw unavailable(column, "it has had unrelated types");
        }
        try {
            Type stored = version.schema().findType(field.id());
            if (stored == null) {
                return Literals.of(target.sql(), column.type(), fallback(field, column));
            }
            Fragment value = new Source(target, version).column(field.id());
            // An engine's hash of a number depends on its type.
            boolean isWidened = (column.isNumber() || column.isTime())
                    && !new Shape.Scalar(stored).sqlType().equals(column.type().name());
            return isWidened ? value.cast(target.sql().typeName(column.type())) : value;
        } catch (Untranslatable failure) {
            throw unavailable(column, "it needs " + failure.getMessage());
        }
    }

    /** The same in a form that the engine can group by and print. Lists and maps are sent as JSON. */
    Fragment sent(Version version, TableColumn column) {
        Casts casts = new Casts(target.sql(), rows.zone());
        if (column.type().isNested()) {
            return casts.comparable(value(version, column), column.type());
        }
        try {
            Fragment value = value(version, column);
            return value.sql().equals("NULL") ? value : casts.printable(value, column.type());
        } catch (Untranslatable failure) {
            throw unavailable(column, "its type is " + column.type().name());
        }
    }

    /** DuckDB's SQL for a value, from the text in its slot. A list or a map stays text, which is enough to compare it. */
    static String received(TableColumn column) {
        String text = column.slot();
        return switch (TypeFamily.of(column.type())) {
            case OTHER -> text;
            case BINARY -> "unhex(" + text + ")";
            case INSTANT ->
                Sql.cast("rtrim(" + text + ", 'Z') || '+00'", column.type().name());
            default -> Sql.cast(text, column.type().name());
        };
    }

    private Field fieldOf(Version version, TableColumn column) {
        RowPath path = rows.pathOf(column);
        Field field = rows.layout().boundIn(version, path.column()).field();
        for (String name : path.fields()) {
            if (!(field.shape() instanceof Shape.Struct struct)) {
                throw unavailable(column, "it has had unrelated types");
            }
            field = struct.fields().stream()
                    .filter(inner -> inner.name().equals(name))
                    .findFirst()
                    .orElseThrow();
        }
        return field;
    }

    private @Nullable String fallback(Field field, TableColumn column) {
        return field.fallback().equals("NULL")
                ? null
                : workspace
                        .one(
                                "SELECT "
                                        + Sql.cast(
                                                Sql.cast(
                                                        field.fallback(),
                                                        column.type().name()),
                                                "VARCHAR"),
                                row -> Optional.ofNullable(row.getString(1)))
                        .orElse(null);
    }

    private RowsUnavailable unavailable(TableColumn column, String cause) {
        return new RowsUnavailable(target.sql().label() + " cannot send the column " + column.name() + ": " + cause
                + ". Leave it out with --ignore.");
    }
}
