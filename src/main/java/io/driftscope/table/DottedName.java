package io.driftscope.table;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table's names as one text: joined by dots, and in double quotes where a name itself holds one. */
public final class DottedName {
    private static final Pattern PART = Pattern.compile("\\G(?:\"((?:[^\"]++|\"\")*+)\"|`([^`]*+)`|([^.]*+))(\\.|\\z)");

    private DottedName() {}

    public static String format(List<String> names) {
        return names.stream()
                .map(name -> name.contains(".") || name.startsWith("\"") || name.startsWith("`")
                        ? '"' + name.replace("\"", "\"\"") + '"'
                        : name)
                .collect(joining("."));
    }

    /** Takes Spark's backticks too. */
    public static List<String> parse(String text) {
        List<String> names = new ArrayList<>();
        for (Matcher part = PART.matcher(text); part.find(); ) {
            names.add(
                    part.group(1) != null
                            ? part.group(1).replace("\"\"", "\"")
                            : Objects.requireNonNullElse(part.group(2), part.group(3)));
            if (part.group(4).isEmpty()) {
                break;
            }
        }
        return names;
    }

    public static List<String> child(List<String> parent, String name) {
        return Stream.concat(parent.stream(), Stream.of(name)).toList();
    }

    /** The catalog's name, and then the names within it. */
    public static List<String> in(String catalog, List<String> names) {
        return Stream.concat(Stream.of(catalog), names.stream()).toList();
    }
}
