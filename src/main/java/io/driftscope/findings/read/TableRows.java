package io.driftscope.findings.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.changes.RowLayout;
import io.driftscope.compute.changes.RowPath;
import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.duckdb.SqlType;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.TableColumn;
import io.driftscope.scan.Relation;
import io.driftscope.scan.Slice;
import io.driftscope.scan.SliceSplit;
import io.driftscope.scan.schema.FieldPairs;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the versions of one table as SQL, with each {@link TableColumn} under its slot. Use it under the session's lock. */
public final class TableRows {
    private final RowAccess access;
    private final RowLayout layout;
    private final List<TableColumn> columns = new ArrayList<>();
    private final List<RowPath> paths = new ArrayList<>();
    private final List<Integer> fieldIds = new ArrayList<>();
    private final Map<Integer, Set<TableColumn>> columnsBySchema = new HashMap<>();
    private final Map<Comparison, SliceSplit> differences = new HashMap<>();

    /** @param others every version besides A and B that will be read */
    public TableRows(RowAccess access, Comparison comparison, List<Version> others) {
        this.access = access;
        this.layout = access.layout(comparison.withoutLookups(), others);
        for (ColumnRoles.Column field : new ColumnRoles(comparison.schemaB()).columns()) {
            layout.find(field.name()).ifPresent(path -> {
                columns.add(
                        new TableColumn(columns.size(), field.name(), field.sql(), kindOf(path.type()), path.type()));
                paths.add(path);
                fieldIds.add(comparison.schemaB().findField(field.name()).fieldId());
            });
        }
    }

    private static TableColumn.Kind kindOf(SqlType type) {
        if (type.isText() || type.name().equals("UUID")) {
            return TableColumn.Kind.TEXT;
        } else if (type.isNumber()) {
            return type.isFloating() || type.name().startsWith("DECIMAL")
                    ? TableColumn.Kind.FRACTIONAL
                    : TableColumn.Kind.WHOLE;
        } else if (type.isDate()) {
            return TableColumn.Kind.DATE;
        } else if (type.isTimestamp()) {
            return TableColumn.Kind.TIMESTAMP;
        }
        return type.isBoolean() ? TableColumn.Kind.BOOLEAN : TableColumn.Kind.OTHER;
    }

    public List<TableColumn> columns() {
        return Collections.unmodifiableList(columns);
    }

    /** The column of this name or, for a struct, its fields. */
    public List<TableColumn> named(String name) {
        return layout.find(name).map(this::under).orElse(List.of());
    }

    /** The columns that make up a column or field of the layout. */
    public List<TableColumn> under(RowPath path) {
        return columns.stream()
                .filter(column -> {
                    RowPath own = paths.get(column.position());
                    return own.column().equals(path.column())
                            && own.fields().size() >= path.fields().size()
                            && own.fields().subList(0, path.fields().size()).equals(path.fields());
                })
                .toList();
    }

    public RowPath pathOf(TableColumn column) {
        return paths.get(column.position());
    }

    /** The columns that the version has. It reads the others as NULL or as their default. */
    public Set<TableColumn> columnsAt(Version version) {
        if (version.snapshot().isEmpty()) {
            return Set.copyOf(columns);
        }
        return columnsBySchema.computeIfAbsent(version.schema().schemaId(), id -> {
            FieldPairs pairs =
                    FieldPairs.of(new Comparison(version, layout.comparison().b()));
            return columns.stream()
                    .filter(column -> pairs.inA(fieldIds.get(column.position())).isPresent())
                    .collect(toSet());
        });
    }

    public RowLayout layout() {
        return layout;
    }

    public ZoneId zone() {
        return access.zone();
    }

    public List<Slice> slices(Version version) {
        return access.slices(version);
    }

    /** The slices that may hold rows of these event days, and perhaps others. */
    public List<Slice> slices(Version version, TableColumn time, DayRange days) {
        RowPath path = pathOf(time);
        return path.fields().isEmpty()
                ? access.slicesWithin(
                        version,
                        layout.boundIn(version, path.column()),
                        days.first().toString(),
                        time.kind() == TableColumn.Kind.DATE ? days.last().toString() : days.last() + endOfDay(time))
                : slices(version);
    }

    private static String endOfDay(TableColumn time) {
        return time.kind() == TableColumn.Kind.TEXT ? "~" : " 23:59:59.999999";
    }

    /** The slices that a step removed ({@code onlyA}) and added ({@code onlyB}). */
    public SliceSplit difference(Comparison step) {
        return differences.computeIfAbsent(step, access::differing);
    }

    /** SQL for the slices' rows, with {@link Relation#SLICE}. */
    public String read(Version version, List<Slice> slices, Collection<TableColumn> wanted) {
        List<RowColumn> roots = wanted.stream()
                .map(column -> pathOf(column).column())
                .distinct()
                .toList();
        return wanted.stream()
                .map(column -> ", " + pathOf(column).in(RowColumn.ROW) + " AS " + column.slot())
                .collect(joining(
                        "", "SELECT " + Relation.SLICE, " FROM (" + access.rows(layout, version, slices, roots) + ")"));
    }

    /** Asks the user before these slices are downloaded in several batches, if they are remote and large. */
    public void announce(Version version, List<Slice> slices, Collection<TableColumn> wanted) {
        access.announce(
                version,
                slices,
                wanted.stream()
                        .map(column -> layout.boundIn(version, pathOf(column).column()))
                        .distinct()
                        .toList());
    }

    /** Before deletes. */
    public static long rowsIn(List<Slice> slices) {
        return slices.stream().mapToLong(Slice::recordCount).sum();
    }
}
