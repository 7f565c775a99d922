package io.driftscope.engine;

import io.driftscope.task.UserException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Loads a JDBC driver from the user's jars, apart from our own libraries. */
final class UserDrivers {
    private UserDrivers() {}

    /** The path is a jar, or a folder of jars. */
    static Driver load(String path, String url) throws SQLException {
        try {
            Path place =
                    path.startsWith("~/") ? Path.of(System.getProperty("user.home"), path.substring(2)) : Path.of(path);
            if (!Files.exists(place)) {
                throw new UserException(
                        "There is no JDBC driver at " + place + ".",
                        "Give the path of the vendor's jar, or of a folder of jars.");
            }
            List<URL> jars = new ArrayList<>();
            try (Stream<Path> files = Files.isDirectory(place) ? Files.list(place) : Stream.of(place)) {
                for (Path jar : files.sorted().toList()) {
                    jars.add(jar.toUri().toURL());
                }
            }
            ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (driver.acceptsURL(url)) {
                    return driver;
                }
            }
            throw new UserException(
                    "No JDBC driver in " + place + " accepts the engine's url.",
                    "Check that the jar is the engine's driver, and the start of the url.");
        } catch (IOException | InvalidPathException | ServiceConfigurationError | LinkageError failure) {
            throw UserException.wrap(
                    "Cannot load the JDBC driver " + path,
                    "It must run on Java " + Runtime.version().feature() + ", with all of its libraries in one folder.",
                    failure);
        }
    }
}
