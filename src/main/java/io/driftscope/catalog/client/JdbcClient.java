package io.driftscope.catalog.client;

import static java.util.stream.Collectors.joining;

import io.driftscope.catalog.TableSource.Entry;
import io.driftscope.catalog.TableSource.Kind;
import io.driftscope.storage.Network;
import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.jdbc.JdbcClientPool;

/**
 * A JDBC catalog, PyIceberg's included, through Iceberg's pool of connections. Iceberg's own catalog class can create
 * and alter its tables as it starts; the four statements here can only read.
 */
public record JdbcClient(JdbcClientPool pool, String catalog) implements CatalogClient {
    /** The property that gives the stored catalog name, where it differs from ours. */
    public static final String STORED_NAME = "catalog-name";

    private static final int CONNECTIONS = 2;

    public static CatalogClient connect(String name, Map<String, String> given, Duration timeout)
            throws SQLException, InterruptedException {
        String uri = given.getOrDefault("uri", "");
        Map<String, String> properties = new HashMap<>(given);
        properties.keySet().removeAll(Set.of("jdbc.schema-version", "jdbc.init-catalog-tables"));
        if (uri.startsWith("jdbc:sqlite:")) {
            // Read-only, which also keeps a mistyped path from becoming a new database.
            properties.put("jdbc.open_mode", "1");
            properties.putIfAbsent("jdbc.busy_timeout", Long.toString(timeout.toMillis()));
        } else {
            properties.putIfAbsent("jdbc.connectTimeout", Long.toString(timeout.toSeconds()));
            properties.putIfAbsent("jdbc.socketTimeout", Long.toString(timeout.toSeconds()));
            properties.putIfAbsent("jdbc.ApplicationName", "Driftscope");
            Optional.ofNullable(given.get(Network.CA_BUNDLE))
                    .ifPresent(file -> properties.putIfAbsent("jdbc.sslrootcert", file));
        }
        JdbcClientPool pool = new JdbcClientPool(CONNECTIONS, uri, properties);
        try {
            return new JdbcClient(
                    pool, storedName(pool, given.getOrDefault(STORED_NAME, name), given.containsKey(STORED_NAME)));
        } catch (SQLException | RuntimeException failure) {
            pool.close();
            if (failure instanceof SQLException sql
                    && ("42P01".equals(sql.getSQLState())
                            || String.valueOf(sql.getMessage()).contains("no such table"))) {
                throw new UserException(
                        "The database of the catalog " + name + " has no table iceberg_tables.",
                        "Check the database in the uri. On PostgreSQL, ?currentSchema=NAME picks another schema.");
            }
            throw failure;
        }
    }

    /** One database can hold several catalogs, and a wrong name would just look empty. */
    private static String storedName(JdbcClientPool pool, String wanted, boolean explicit)
            throws SQLException, InterruptedException {
        List<String> stored = query(pool, "SELECT DISTINCT catalog_name FROM iceberg_tables").stream()
                .map(row -> row.get("catalog_name"))
                .sorted()
                .toList();
        if (stored.isEmpty() || stored.contains(wanted)) {
            return wanted;
        }
        if (stored.size() == 1 && !explicit) {
            return stored.get(0);
        }
        throw new UserException(
                "The database has no catalog named " + wanted + ", but has: " + Spelling.firstOf(stored) + ".",
                "Set the property " + STORED_NAME + " to one of them.");
    }

    @Override
    public List<Entry> list(List<String> namespace) throws SQLException, InterruptedException {
        String prefix = namespace.stream().map(level -> level + ".").collect(joining());
        List<Entry> entries = new ArrayList<>();
        query(
                        pool,
                        "SELECT table_namespace FROM iceberg_tables WHERE catalog_name = ? UNION SELECT namespace FROM iceberg_namespace_properties WHERE catalog_name = ?",
                        catalog,
                        catalog)
                .stream()
                .map(row -> row.getOrDefault("table_namespace", ""))
                .filter(name -> name.startsWith(prefix) && name.length() > prefix.length())
                .map(name -> new Entry(name.substring(prefix.length()).split("\\.", 2)[0], Kind.NAMESPACE))
                .distinct()
                .forEach(entries::add);
        query(
                        pool,
                        "SELECT * FROM iceberg_tables WHERE catalog_name = ? AND table_namespace = ?",
                        catalog,
                        String.join(".", namespace))
                .forEach(row -> entries.add(new Entry(row.getOrDefault("table_name", ""), kindOf(row))));
        return entries;
    }

    @Override
    public Optional<Pointer> find(List<String> namespace, String table) throws SQLException, InterruptedException {
        return query(
                        pool,
                        "SELECT * FROM iceberg_tables WHERE catalog_name = ? AND table_namespace = ? AND table_name = ?",
                        catalog,
                        String.join(".", namespace),
                        table)
                .stream()
                .filter(row -> kindOf(row) == Kind.TABLE)
                .flatMap(row -> Stream.ofNullable(row.get("metadata_location")))
                .map(Pointer::to)
                .findFirst();
    }

    private static Kind kindOf(Map<String, String> row) {
        return "VIEW".equals(row.get("iceberg_type")) ? Kind.VIEW : Kind.TABLE;
    }

    /** Rows by column name, as the older layout lacks {@code iceberg_type}. NULLs are left out. */
    private static List<Map<String, String>> query(JdbcClientPool pool, String sql, String... values)
            throws SQLException, InterruptedException {
        return pool.run(connection -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < values.length; i++) {
                    statement.setString(i + 1, values[i]);
                }
                List<Map<String, String>> rows = new ArrayList<>();
                try (ResultSet result = statement.executeQuery()) {
                    while (result.next()) {
                        Map<String, String> row = new HashMap<>();
                        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                            row.put(
                                    result.getMetaData().getColumnLabel(column).toLowerCase(Locale.ROOT),
                                    result.getString(column));
                        }
                        row.values().removeIf(Objects::isNull);
                        rows.add(row);
                    }
                }
                return rows;
            }
        });
    }

    @Override
    public void close() {
        pool.close();
    }
}
