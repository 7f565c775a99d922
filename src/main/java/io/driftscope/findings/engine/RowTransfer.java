package io.driftscope.findings.engine;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.QueryException;
import io.driftscope.duckdb.Sql;
import io.driftscope.engine.Engine;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.RowsUnavailable;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.read.Workspace;
import io.driftscope.task.Plural;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings the rows of an engine's query into a local table, up to a limit. A query that is repeated runs once. */
final class RowTransfer {
    /** Rows travel as text, so more would keep the user waiting for minutes. */
    static final long MAX_ROWS = 2_000_000;

    private static final long MAX_CELLS = 50_000_000;
    /** So many values wait in the heap at most. */
    private static final int MAX_BUFFERED_CELLS = 200_000;

    private record Received(String table, long rows) {
        TableRows.Selected selected() {
            return new TableRows.Selected("FROM " + table, rows);
        }
    }

    private final Engine engine;
    private final Workspace workspace;
    private final long maxRows;
    private final Map<String, Received> fetched = new HashMap<>();

    RowTransfer(Engine engine, Workspace workspace, long maxRows) {
        this.engine = engine;
        this.workspace = workspace;
        this.maxRows = maxRows;
    }

    /**
     * @param query gives the numbers and then the columns
     * @param numbers the local names of its leading whole numbers
     * @param mostRows an estimate from above. Past the limit, the engine counts the rows before it sends any
     */
    TableRows.Selected fetch(String query, List<String> numbers, List<TableColumn> columns, long mostRows) {
        Received known = fetched.get(query);
        if (known != null) {
            return known.selected();
        }
        long limit = Math.min(maxRows, MAX_CELLS / Math.max(1, columns.size()));
        if (mostRows > limit) {
            String count = engine.query("SELECT count(*) AS n FROM (" + query + ") counted", workspace.progress())
                    .single()
                    .orElseThrow();
            requireWithin(limit, Long.parseLong(count), columns);
        }
        String texts = texts(numbers, columns);
        Buffer buffer = new Buffer(texts);
        try {
            engine.stream("SELECT * FROM (" + query + ") sent LIMIT " + (limit + 1), workspace.progress(), buffer::add);
            buffer.flush();
        } finally {
            buffer.close();
        }
        long rows = workspace.count("FROM " + texts);
        if (rows > limit) {
            workspace.drop(List.of(texts));
        }
        requireWithin(limit, rows, columns);
        Received received = new Received(typed(texts, numbers, columns), rows);
        fetched.put(query, received);
        return received.selected();
    }

    /** Drops the rows of those of the queries that were fetched. */
    void drop(List<String> queries) {
        workspace.drop(queries.stream()
                .flatMap(query -> Stream.ofNullable(fetched.remove(query)))
                .map(Received::table)
                .toList());
    }

    /** What {@link #fetch} would give for a query without rows. */
    TableRows.Selected none(List<String> numbers, List<TableColumn> columns) {
        return new Received(typed(texts(numbers, columns), numbers, columns), 0).selected();
    }

    private void requireWithin(long limit, long rows, List<TableColumn> columns) {
        if (rows > limit) {
            throw new RowsUnavailable(engine.profile().label() + " would have to send more than "
                    + Plural.of(limit, "row") + " of " + Plural.of(columns.size(), "column")
                    + " to this machine, which is the limit.");
        }
    }

    private String texts(List<String> numbers, List<TableColumn> columns) {
        return workspace.table(
                "texts",
                Stream.concat(numbers.stream(), Slots.of(columns).stream())
                        .map(name -> "CAST(NULL AS VARCHAR) AS " + name)
                        .collect(joining(", ", "SELECT ", " WHERE false")));
    }

    private String typed(String texts, List<String> numbers, List<TableColumn> columns) {
        String items = Stream.concat(
                        numbers.stream().map(name -> Sql.cast(name, "BIGINT") + " AS " + name),
                        columns.stream().map(column -> RemoteColumns.received(column) + " AS " + column.slot()))
                .collect(joining(", "));
        try {
            return workspace.table("received", "SELECT " + items + " FROM " + texts);
        } catch (QueryException failure) {
            if (!failure.isAboutValues()) {
                throw failure;
            }
            throw new RowsUnavailable(
                    "The rows that " + engine.profile().label() + " sent could not be read. " + failure.detail());
        } finally {
            workspace.drop(List.of(texts));
        }
    }

    /** Takes rows on the engine's thread. That may outlive a cancelled search, and must then leave the database alone. */
    private final class Buffer {
        private final String table;
        private final List<List<@Nullable String>> rows = new ArrayList<>();
        private boolean isClosed;

        Buffer(String table) {
            this.table = table;
        }

        synchronized void add(List<@Nullable String> row) {
            if (!isClosed) {
                rows.add(row);
                if (rows.size() * row.size() >= MAX_BUFFERED_CELLS) {
                    flush();
                }
            }
        }

        synchronized void flush() {
            workspace.append(table, appender -> {
                for (List<@Nullable String> row : rows) {
                    appender.beginRow();
                    for (String cell : row) {
                        appender.append(cell);
                    }
                    appender.endRow();
                }
            });
            rows.clear();
        }

        synchronized void close() {
            isClosed = true;
        }
    }
}
