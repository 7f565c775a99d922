package io.driftscope.scd2;

import io.driftscope.duckdb.Sql;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of an entity's key, as text. */
public record EntityKey(List<@Nullable String> parts) {
    private static final String NULL = "NULL";
    private static final Pattern PART = Pattern.compile("\\G\\s*+(?:\"((?:[^\"]|\"\")*+)\"\\s*+|([^,]*+))(?:,|$)");

    /** Reads what {@link #toString} writes: values between commas, in double quotes where they need them. */
    public static EntityKey parse(String typed, List<String> key) {
        String text = typed.strip();
        if (key.size() == 1 && !text.startsWith("\"")) {
            return new EntityKey(Collections.singletonList(text.equals(NULL) ? null : text));
        }
        List<@Nullable String> parts = new ArrayList<>();
        Matcher part = PART.matcher(text);
        while (part.find()) {
            String bare = part.group(2);
            parts.add(
                    bare == null
                            ? part.group(1).replace("\"\"", "\"")
                            : bare.strip().equals(NULL) ? null : bare.strip());
            if (!part.group().endsWith(",")) {
                break;
            }
        }
        if (parts.size() != key.size()) {
            throw new UserException(
                    "\"" + typed + "\" gives " + Plural.of(parts.size(), "value") + ", and the key has " + key.size()
                            + ": " + String.join(", ", key) + ".",
                    "Put commas between the values, and double quotes around one that holds a comma.");
        }
        return new EntityKey(Collections.unmodifiableList(parts));
    }

    @Override
    public String toString() {
        List<String> texts = new ArrayList<>();
        for (String part : parts) {
            texts.add(
                    part == null
                            ? NULL
                            : (part.isEmpty()
                                            || part.equals(NULL)
                                            || !part.equals(part.strip())
                                            || part.contains(",")
                                            || part.contains("\""))
                                    ? Sql.identifier(part)
                                    : part);
        }
        return String.join(", ", texts);
    }
}
