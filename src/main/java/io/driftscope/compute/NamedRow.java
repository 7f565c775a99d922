package io.driftscope.compute;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row of a result as text, read by column name. Names are in lower case, whatever case an engine returns. */
public final class NamedRow {
    private final Map<String, Integer> positions;
    private final List<@Nullable String> values;

    private NamedRow(Map<String, Integer> positions, List<@Nullable String> values) {
        this.positions = positions;
        this.values = values;
    }

    /** Gives each row of a result its column names. */
    public static Function<List<@Nullable String>, NamedRow> reader(Iterable<String> columns) {
        Map<String, Integer> positions = new HashMap<>();
        int position = 0;
        for (String column : columns) {
            positions.put(column.toLowerCase(Locale.ROOT), position++);
        }
        return values -> new NamedRow(positions, values);
    }

    public @Nullable String get(String column) {
        return values.get(position(column));
    }

    /** For a column that is never NULL. */
    public String text(String column) {
        return requireNonNull(get(column), column);
    }

    public long number(String column) {
        return Long.parseLong(text(column));
    }

    public boolean isTrue(String column) {
        return Boolean.parseBoolean(get(column));
    }

    public List<@Nullable String> get(List<String> columns) {
        return Values.copyOf(columns.stream().<@Nullable String>map(this::get).toList());
    }

    /** The columns that follow the named one, for those whose names are generated from a user's text. */
    public List<@Nullable String> after(String column, int count) {
        int start = position(column) + 1;
        return values.subList(start, start + count);
    }

    private int position(String column) {
        return requireNonNull(positions.get(column), column);
    }
}
