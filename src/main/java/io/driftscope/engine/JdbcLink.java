package io.driftscope.engine;

import io.driftscope.engine.dialect.EngineLimit;
import io.driftscope.task.Progress;
import io.trino.jdbc.TrinoDriver;
import io.trino.jdbc.TrinoResultSet;
import io.trino.jdbc.TrinoStatement;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Trino through its own driver, and any other engine through a driver that the user supplies. */
public final class JdbcLink implements Link {
    private static final Set<String> OUR_PROPERTIES = Set.of(
            EngineProfile.URL,
            EngineProfile.CATALOG,
            EngineProfile.VERSION,
            EngineProfile.TIME_TRAVEL,
            EngineProfile.DRIVER);

    private final EngineProfile profile;
    private final Connection connection;

    public JdbcLink(EngineProfile profile) throws SQLException {
        this.profile = profile;
        String url = profile.property(EngineProfile.URL).orElseThrow();
        Properties properties = new Properties();
        if (url.matches("https?://.*")) {
            boolean secure = url.startsWith("https");
            properties.setProperty("SSL", Boolean.toString(secure));
            url = url.replaceFirst("^https?://([^/?:]+)(?=[/?]|$)", "http://$1:" + (secure ? 443 : 80))
                    .replaceFirst("^https?", "jdbc:trino")
                    .replaceFirst("/(ui/?)?$", "");
        }
        boolean ownDriver = profile.property(EngineProfile.DRIVER).isEmpty();
        if (ownDriver) {
            // Trino's driver refuses a property that the URL has too.
            for (var fallback : Map.of(
                            "user", System.getProperty("user.name"), "source", "driftscope", "timeout", "20s")
                    .entrySet()) {
                if (!url.matches(".*[?&]" + fallback.getKey() + "=.*")) {
                    properties.setProperty(fallback.getKey(), fallback.getValue());
                }
            }
        }
        profile.properties().forEach((key, value) -> {
            if (!OUR_PROPERTIES.contains(key)) {
                properties.setProperty(key, value);
            }
        });
        Driver driver = ownDriver
                ? new TrinoDriver()
                : UserDrivers.load(profile.property(EngineProfile.DRIVER).orElseThrow(), url);
        this.connection = driver.connect(url, properties);
    }

    @Override
    public Heading stream(String sql, Progress progress, Consumer<List<@Nullable String>> reader) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            Progress.Registration registration = progress.onCancel(() -> cancel(statement));
            try {
                if (statement instanceof TrinoStatement trino) {
                    trino.setProgressMonitor(stats ->
                            follow(statement, stats.getProgressPercentage().orElse(-100) / 100, progress));
                }
                progress.stopIfCancelled();
                try (ResultSet result = statement.executeQuery(sql.strip())) {
                    return read(result, progress, reader);
                }
            } finally {
                registration.end();
            }
        }
    }

    /** Also catches a cancellation that came before the query had an id to cancel it by. */
    private void follow(Statement statement, double fraction, Progress progress) {
        try {
            progress.report("Running on " + profile.label(), fraction);
        } catch (CancellationException cancelled) {
            cancel(statement);
        }
    }

    private Heading read(ResultSet result, Progress progress, Consumer<List<@Nullable String>> reader)
            throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        List<String> names = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            names.add(columns.getColumnLabel(column));
        }
        while (result.next()) {
            progress.stopIfCancelled();
            List<@Nullable String> row = new ArrayList<>(names.size());
            for (int column = 1; column <= names.size(); column++) {
                row.add(cell(result, column, columns.getColumnType(column)));
            }
            reader.accept(row);
        }
        return new Heading(names, queryId(result));
    }

    private @Nullable String cell(ResultSet result, int column, int type) throws SQLException {
        if (type == Types.TIMESTAMP && profile.traits().has(EngineLimit.LOSSY_TIMESTAMP_TEXT)) {
            Timestamp time =
                    result.getTimestamp(column, Calendar.getInstance(TimeZone.getTimeZone("UTC"), Locale.ROOT));
            return time == null ? null : time.toInstant().toString();
        }
        return result.getString(column);
    }

    private static Optional<String> queryId(ResultSet result) throws SQLException {
        if (result instanceof TrinoResultSet trino) {
            return Optional.of(trino.getQueryId());
        }
        for (String method : List.of("getQueryID", "getQueryId")) {
            try {
                return Optional.ofNullable(result.getClass().getMethod(method).invoke(result))
                        .map(Object::toString);
            } catch (ReflectiveOperationException absent) {
                // JDBC has no query ids; only some drivers add them.
            }
        }
        return Optional.empty();
    }

    @Override
    public Optional<String> version(Progress progress) throws SQLException {
        Optional<String> query = profile.traits().releaseQuery();
        return query.isPresent()
                ? run(query.get(), progress).single()
                : Optional.ofNullable(connection.getMetaData().getDatabaseProductVersion());
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException alreadyEnded) {
            // There is nothing left to stop.
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException alreadyBroken) {
            // Nothing was written, so nothing is lost.
        }
    }
}
