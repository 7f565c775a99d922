package io.driftscope.catalog;

import static java.util.stream.Collectors.joining;

import io.driftscope.task.UserException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses {@code KEY=VALUE} lines. An error gives the line's number and not its text, which may hold a secret. */
public final class PropertyLines {
    private static final Pattern PAIR = Pattern.compile("([\\w.:/-]+)\\s*=(.*)", Pattern.DOTALL);

    private PropertyLines() {}

    /** Blank lines and comments are passed over. {@code unit} is what a message calls one of the lines. */
    public static Map<String, String> parse(List<String> lines, String unit) {
        Map<String, String> properties = new LinkedHashMap<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).strip();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            Matcher pair = PAIR.matcher(line);
            if (!pair.matches() || pair.group(1).contains("//")) {
                throw new UserException(
                        unit + " " + (index + 1) + " is not of the form KEY=VALUE.",
                        "For example: s3.endpoint=http://localhost:9000.");
            }
            String value = pair.group(2).strip();
            if (!properties.computeIfAbsent(pair.group(1), key -> value).equals(value)) {
                throw new UserException(
                        "The property " + pair.group(1) + " is given twice, with different values.", "Keep one.");
            }
        }
        return properties;
    }

    public static String format(Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(property -> property.getKey() + "=" + property.getValue())
                .collect(joining("\n"));
    }
}
