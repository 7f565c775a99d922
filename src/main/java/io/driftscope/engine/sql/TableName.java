package io.driftscope.engine.sql;

import static java.util.stream.Collectors.joining;

import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an engine calls a table. */
public record TableName(List<Part> parts) {
    private static final Pattern PART =
            Pattern.compile("\\s*+(?:\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|([^.\"`]++))\\s*+(\\.|$)");

    /** One name between dots. Quotes matter to Snowflake, where they keep the letter case. */
    public record Part(String text, boolean quoted) {}

    public static TableName of(List<String> names) {
        return new TableName(names.stream().map(name -> new Part(name, false)).toList());
    }

    /** Reads {@code catalog.schema.table}, with either kind of quotes around any part. */
    public static TableName parse(String typed) {
        List<Part> parts = new ArrayList<>();
        Matcher part = PART.matcher(typed);
        for (int at = 0; part.region(at, typed.length()).lookingAt(); at = part.end()) {
            parts.add(
                    part.group(1) != null
                            ? new Part(part.group(1).replace("\"\"", "\""), true)
                            : part.group(2) != null
                                    ? new Part(part.group(2).replace("``", "`"), true)
                                    : new Part(part.group(3).strip(), false));
            if (part.group(4).isEmpty()) {
                return new TableName(List.copyOf(parts));
            }
        }
        throw new UserException(
                "\"" + typed + "\" is not a table's name.", "Write it as the engine does, as in catalog.schema.table.");
    }

    public String sql(Dialect dialect) {
        return parts.stream()
                .map(part -> part.quoted() || !Dialect.isBare(part.text()) ? dialect.quoted(part.text()) : part.text())
                .collect(joining("."));
    }

    /** One of the table's metadata tables, such as {@code snapshots}. */
    public String metadataSql(Dialect dialect, String metadataTable) {
        if (dialect == Dialect.SPARK) {
            return sql(dialect) + "." + metadataTable;
        }
        List<Part> renamed = new ArrayList<>(parts);
        renamed.set(parts.size() - 1, new Part(last().text() + "$" + metadataTable, true));
        return new TableName(renamed).sql(dialect);
    }

    /** A Snowflake table whose own name is in quotes and not in capitals has such columns too. */
    boolean keepsLetterCase() {
        return last().quoted() && !last().text().equals(last().text().toUpperCase(Locale.ROOT));
    }

    private Part last() {
        return parts.get(parts.size() - 1);
    }

    @Override
    public String toString() {
        return sql(Dialect.TRINO);
    }
}
