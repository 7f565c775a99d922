package io.driftscope.findings.read;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.duckdb.Database;
import io.driftscope.task.Progress;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the queries of one search, and drops the tables that it made when it is closed. */
public final class Workspace implements AutoCloseable {
    /** Files outside the table's folder turned up, so the sandbox was started anew and the search must be too. */
    public static final class DatabaseReplaced extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final RowAccess access;
    private final Set<String> tables = new HashSet<>();
    private @Nullable Database holder;

    public Workspace(RowAccess access) {
        this.access = access;
    }

    public Progress progress() {
        return access.progress();
    }

    /** Stores a query's rows, and returns the table's name. */
    public String table(String stem, String query) {
        Database database = database();
        String name = database.newTableName(stem);
        database.execute("CREATE TABLE " + name + " AS " + query, progress());
        holder = database;
        tables.add(name);
        return name;
    }

    public void append(String table, Database.RowWriter writer) {
        database().append(table, writer);
    }

    /** Returns how many rows the statement changed. */
    public long execute(String sql) {
        return database().execute(sql, progress());
    }

    public <T> List<T> query(String sql, Database.RowReader<T> reader) {
        return database().query(sql, progress(), reader);
    }

    /** For a query that gives exactly one row. */
    public <T> T one(String sql, Database.RowReader<T> reader) {
        return query(sql, reader).get(0);
    }

    /** An aggregate of no values is NULL, which DuckDB's driver would give as NaN. */
    public static double numberOrZero(ResultSet row, int column) throws SQLException {
        double number = row.getDouble(column);
        return row.wasNull() ? 0 : number;
    }

    public static double numberOrZero(ResultSet row, String column) throws SQLException {
        return numberOrZero(row, row.findColumn(column));
    }

    public long count(String query) {
        return database().number("SELECT count(*) FROM (" + query + ")", progress());
    }

    public void drop(Collection<String> names) {
        if (!names.isEmpty()) {
            database()
                    .execute(names.stream().map(name -> "DROP TABLE " + name).collect(joining(";")), Progress.silent());
            tables.removeAll(Set.copyOf(names));
        }
    }

    private Database database() {
        Database current = access.database();
        if (!tables.isEmpty() && !current.equals(holder)) {
            tables.clear();
            throw new DatabaseReplaced();
        }
        return current;
    }

    @Override
    public void close() {
        if (access.database().equals(holder)) {
            drop(tables);
        }
    }
}
