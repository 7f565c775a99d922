package io.driftscope.engine;

import io.driftscope.engine.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Reads the type names of the engines as Iceberg's types. */
final class EngineTypes {
    private static final Pattern NESTED = Pattern.compile("(?is)(struct|row|object|array|map)\\s*[<(](.*)[>)]");
    private static final Pattern MEMBER =
            Pattern.compile("(?s)(?:\"((?:[^\"]|\"\")*)\"|`((?:[^`]|``)*)`|([^\\s:]+))[\\s:]+(.*)");
    private static final Pattern DECIMAL = Pattern.compile("(?:decimal|number)\\((\\d+),\\s*(\\d+)\\)");

    private final Map<String, Type> ownTypes;
    private int lastId;

    private EngineTypes(Dialect dialect) {
        this.ownTypes = dialect.traits().ownTypes();
    }

    /** Each row starts with a column's name and type. */
    static Schema schema(Dialect dialect, Rows columns) {
        EngineTypes types = new EngineTypes(dialect);
        return new Schema(columns.rows().stream()
                .map(row -> types.field(String.valueOf(row.get(0)), String.valueOf(row.get(1))))
                .toList());
    }

    private Types.NestedField field(String name, String type) {
        return Types.NestedField.optional(nextId(), name, type(type));
    }

    private int nextId() {
        return ++lastId;
    }

    private Type type(String spelt) {
        Matcher nested = NESTED.matcher(spelt.strip());
        if (!nested.matches()) {
            return primitive(spelt.strip().toLowerCase(Locale.ROOT).replace(" not null", ""));
        }
        List<String> parts = split(nested.group(2));
        return switch (nested.group(1).toLowerCase(Locale.ROOT)) {
            case "array" -> Types.ListType.ofOptional(nextId(), type(parts.get(0)));
            case "map" -> Types.MapType.ofOptional(nextId(), nextId(), type(parts.get(0)), type(parts.get(1)));
            default ->
                Types.StructType.of(parts.stream()
                        .map(MEMBER::matcher)
                        .filter(Matcher::matches)
                        .map(member -> field(
                                member.group(1) != null
                                        ? member.group(1).replace("\"\"", "\"")
                                        : member.group(2) != null
                                                ? member.group(2).replace("``", "`")
                                                : member.group(3),
                                member.group(4)))
                        .toList());
        };
    }

    /** A type that is not known reads as binary, which a question can count and group by, and nothing else. */
    private Type primitive(String name) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            // Snowflake shows Iceberg's int and long as these.
            return name.equals("number(10,0)")
                    ? Types.IntegerType.get()
                    : name.equals("number(19,0)")
                            ? Types.LongType.get()
                            : Types.DecimalType.of(
                                    Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        String bare = name.replaceAll("\\(\\d+\\)", "");
        return ownTypes.getOrDefault(bare, standard(bare));
    }

    private static Type standard(String name) {
        return switch (name) {
            case "boolean" -> Types.BooleanType.get();
            case "tinyint", "smallint", "int", "integer" -> Types.IntegerType.get();
            case "bigint" -> Types.LongType.get();
            case "real", "float" -> Types.FloatType.get();
            case "double" -> Types.DoubleType.get();
            case "string", "varchar", "char", "text" -> Types.StringType.get();
            case "date" -> Types.DateType.get();
            case "time" -> Types.TimeType.get();
            case "timestamp", "timestamp_ntz" -> Types.TimestampType.withoutZone();
            case "timestamp with time zone", "timestamp_ltz", "timestamp_tz" -> Types.TimestampType.withZone();
            case "uuid" -> Types.UUIDType.get();
            default -> Types.BinaryType.get();
        };
    }

    /** At the commas outside brackets and quotes. */
    private static List<String> split(String list) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        boolean quoted = false;
        for (int i = 0; i < list.length(); i++) {
            char character = list.charAt(i);
            if (character == '"' || character == '`') {
                quoted = !quoted;
            } else if (!quoted && character == ',' && depth == 0) {
                parts.add(list.substring(start, i).strip());
                start = i + 1;
            } else if (!quoted) {
                depth += "(<".indexOf(character) >= 0 ? 1 : ")>".indexOf(character) >= 0 ? -1 : 0;
            }
        }
        parts.add(list.substring(start).strip());
        return parts;
    }
}
