package io.driftscope.findings.effect;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.profile.ChangeTables;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.Workspace;
import io.driftscope.findings.shape.TableShape;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What the corrections of one finding work with, at one version. */
public final class Undoing {
    private final Workspace workspace;
    private final TableShape shape;
    private final ChangeTables changes;
    private final List<TableColumn> columns;
    private final int loadsHeld;
    private final Map<String, String> tables = new HashMap<>();

    /** @param loadsHeld how many of the loads the version has */
    Undoing(Workspace workspace, TableShape shape, ChangeTables changes, List<TableColumn> columns, int loadsHeld) {
        this.workspace = workspace;
        this.shape = shape;
        this.changes = changes;
        this.columns = columns;
        this.loadsHeld = loadsHeld;
    }

    public TableShape shape() {
        return shape;
    }

    /** Those that the metric or a correction reads. */
    public List<TableColumn> columns() {
        return columns;
    }

    public boolean holds(Load load) {
        return load.index() < loadsHeld;
    }

    /** The name of a table with all of these changes that the version has had. */
    public String own(OwnRows rows) {
        return table(rows.and("_load < " + loadsHeld).exact(changes));
    }

    /** The name of a table with a sample of these changes in the order of their times, numbered by {@code _donor} from 0. */
    public String donors(OwnRows rows) {
        return table("SELECT row_number() OVER (ORDER BY _time, " + Slots.hashOf(shape.compared())
                + ") - 1 AS _donor, * " + rows.sampled(changes));
    }

    /** SQL for the number of the donor that a draw gives to the row with this number. Neighbours stay together, as they are alike. */
    public static String donorOf(String number, String donors, Draw draw) {
        return Sql.fill(
                "(SELECT (${number} + CAST(floor(${position} * n) AS BIGINT)) % nullif(n, 0) FROM (SELECT count(*) AS n FROM ${donors}))",
                Map.of("number", number, "position", Double.toString(draw.position()), "donors", donors));
    }

    /** The columns by which a row is recognised later: its key or else its content, less what is being corrected. */
    public static List<TableColumn> identifying(TableShape shape, Collection<TableColumn> corrected) {
        return shape.key().isEmpty() || !Collections.disjoint(shape.key(), corrected)
                ? Slots.except(shape.content(), corrected)
                : shape.key();
    }

    /** A SELECT list of the columns, some of them replaced. */
    public String select(Map<TableColumn, String> replaced) {
        return select(replaced, TableColumn::slot);
    }

    /** The same from a table of changes, which lacks the ignored columns. */
    public String selectChanged(Map<TableColumn, String> replaced) {
        Set<TableColumn> compared = Set.copyOf(shape.compared());
        return select(
                replaced,
                column -> compared.contains(column)
                        ? column.slot()
                        : Sql.cast("NULL", column.type().name()));
    }

    private String select(Map<TableColumn, String> replaced, Function<TableColumn, String> otherwise) {
        return columns.stream()
                .map(column -> replaced.getOrDefault(column, otherwise.apply(column)) + " AS " + column.slot())
                .collect(joining(", ", "SELECT ", ""));
    }

    /** Stores a query's rows once, however many draws read them. */
    public String table(String query) {
        return tables.computeIfAbsent(query, sql -> workspace.table("own", sql));
    }

    void dropTables() {
        workspace.drop(tables.values());
    }
}
