package io.driftscope.engine.sql;

import static java.util.stream.Collectors.joining;

import io.driftscope.engine.dialect.SqlDialect;
import io.driftscope.engine.dialect.SqlFeature;
import io.driftscope.engine.dialect.StandardSql;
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
                "\"" + typed + "\" is not a valid table name.",
                "Write it as the engine does, as in catalog.schema.table.");
    }

    public String sql(SqlDialect dialect) {
        return parts.stream()
                .map(part ->
                        part.quoted() || dialect.needsQuotes(part.text()) ? dialect.quoted(part.text()) : part.text())
                .collect(joining("."));
    }

    /** One of the table's columns. Where case matters, a table whose name is quoted and not in capitals has such columns too. */
    String columnSql(SqlDialect dialect, String column) {
        boolean keepsCase = !dialect.supports(SqlFeature.CASE_INSENSITIVE_NAMES)
                && last().quoted()
                && !last().text().equals(last().text().toUpperCase(Locale.ROOT));
        return keepsCase ? dialect.quoted(column) : StandardSql.identifier(dialect, column);
    }

    public Part last() {
        return parts.get(parts.size() - 1);
    }

    @Override
    public String toString() {
        return sql(Dialect.TRINO.sql());
    }
}
