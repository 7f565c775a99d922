package io.driftscope.settings.importer;

import io.driftscope.file.TextFile;
import io.driftscope.file.yaml.YamlFile;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the catalogs of PyIceberg, Spark and Trino from their own files. */
public final class CatalogImport {
    private static final String PYICEBERG = ".pyiceberg.yaml";
    private static final String SPARK = "spark-defaults.conf";
    private static final String ADVICE = "Give a " + PYICEBERG + ", a " + SPARK
            + ", or a Trino catalog's .properties file that says connector.name=iceberg.";

    private CatalogImport() {}

    /** The files that PyIceberg and Spark would read on this machine. */
    public static List<Path> usualFiles(Map<String, String> environment) {
        Optional<Path> pyiceberg = Stream.of(
                        environment.get("PYICEBERG_HOME"), environment.get("HOME"), environment.get("USERPROFILE"), "")
                .filter(Objects::nonNull)
                .map(folder -> Path.of(folder).resolve(PYICEBERG))
                .filter(Files::isRegularFile)
                .findFirst();
        Optional<Path> spark = Optional.ofNullable(environment.get("SPARK_CONF_DIR"))
                .map(Path::of)
                .or(() -> Optional.ofNullable(environment.get("SPARK_HOME")).map(home -> Path.of(home, "conf")))
                .map(folder -> folder.resolve(SPARK))
                .filter(Files::isRegularFile);
        return Stream.concat(pyiceberg.stream(), spark.stream()).toList();
    }

    /** One file, or those in a folder such as Trino's {@code etc/catalog}. Finding no catalog is an error. */
    public static List<ImportedCatalog> read(Path path, Map<String, String> environment) {
        List<ImportedCatalog> found = filesIn(path).stream()
                .flatMap(file -> readFile(file, environment).stream())
                .toList();
        if (found.isEmpty()) {
            throw new UserException(path + " describes no Iceberg catalog.", ADVICE);
        }
        return found;
    }

    private static List<Path> filesIn(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> files =
                Files.list(Files.isDirectory(path.resolve("catalog")) ? path.resolve("catalog") : path)) {
            return files.filter(file ->
                            Set.of(PYICEBERG, SPARK).contains(file.getFileName().toString())
                                    || file.toString().endsWith(".properties"))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw UserException.wrap("Cannot list " + path, "", failure);
        }
    }

    /** Files get renamed, so the content decides. */
    private static List<ImportedCatalog> readFile(Path file, Map<String, String> environment) {
        String text = TextFile.read(file);
        if (Pattern.compile("(?im)^[\"']?catalog[\"']?\\s*:").matcher(text).find()
                || file.toString().matches("(?i).*\\.ya?ml")) {
            return PyIcebergImport.read(file, YamlFile.parse(file, text), environment);
        }
        Properties parsed = new Properties();
        try {
            parsed.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException malformed) {
            throw new UserException(
                    "Cannot read " + file + ": it has a \\u that is not followed by four hexadecimal digits.",
                    "Double the backslash.");
        }
        Map<String, String> properties = new TreeMap<>();
        parsed.stringPropertyNames()
                .forEach(key -> properties.put(
                        key, parsed.getProperty(key).strip().replaceAll("(?i)\\$\\{env:(\\w+)}", "\\${$1}")));
        return properties.containsKey("connector.name")
                ? TrinoImport.read(file, properties).stream().toList()
                : SparkImport.read(properties);
    }
}
