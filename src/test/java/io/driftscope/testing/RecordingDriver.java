package io.driftscope.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A JDBC driver that refuses every query, and writes what it was asked to a file. It is loaded from a jar, as a user's is. */
public final class RecordingDriver implements Driver {
    private static final String PREFIX = "jdbc:recording:";

    /** Writes the jar into the folder, and returns the properties of an engine that logs to the file. */
    public static Map<String, String> install(Path folder, Path log) throws IOException {
        Path jar = folder.resolve("recording.jar");
        String name = RecordingDriver.class.getName();
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
                InputStream code = RecordingDriver.class.getResourceAsStream("RecordingDriver.class")) {
            out.putNextEntry(new ZipEntry(name.replace('.', '/') + ".class"));
            code.transferTo(out);
            out.putNextEntry(new ZipEntry("META-INF/services/java.sql.Driver"));
            out.write(name.getBytes(StandardCharsets.UTF_8));
        }
        return Map.of("url", PREFIX + log, "driver", jar.toString());
    }

    @Override
    public Connection connect(String url, Properties properties) {
        Path log = Path.of(url.substring(PREFIX.length()));
        append(log, "connect");
        Statement statement = proxy(Statement.class, (self, method, arguments) -> {
            if (method.getName().equals("executeQuery")) {
                append(log, arguments[0].toString().replace('\n', ' '));
                throw new SQLException("This engine only listens.");
            }
            return null;
        });
        return proxy(Connection.class, (self, method, arguments) -> {
            if (method.getName().equals("close")) {
                append(log, "close");
                return null;
            }
            return statement;
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(RecordingDriver.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static void append(Path log, String line) {
        try {
            Files.writeString(log, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getGlobal();
    }
}
