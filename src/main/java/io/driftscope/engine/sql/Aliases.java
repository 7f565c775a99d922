package io.driftscope.engine.sql;

import io.driftscope.engine.dialect.StandardSql;
import io.driftscope.question.Question;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Hands out short, distinct names that no engine needs quoted. */
final class Aliases {
    private static final int MAX_LENGTH = 40;

    private final Set<String> taken =
            new HashSet<>(Set.of(Query.ROW_TYPE, Query.RESULT_ROWS, Query.CHECK_ID, "side", "is_total", "copies"));

    /** Keeps a name from being handed out. */
    void reserve(String name) {
        taken.add(name.toLowerCase(Locale.ROOT));
    }

    static String stem(String label) {
        String words = label.equalsIgnoreCase(Question.ROW_COUNT)
                ? "row_count"
                : label.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
        String stem = words.substring(0, Math.min(MAX_LENGTH, words.length())).replaceAll("^_|_$", "");
        return stem.isEmpty()
                ? "value"
                : !Character.isLetter(stem.charAt(0))
                        ? "value_" + stem
                        : StandardSql.needsQuotes(stem) ? stem + "_value" : stem;
    }

    /** A name that is also free with each of the endings. */
    String take(String label, String... endings) {
        String stem = stem(label);
        for (int attempt = 1; ; attempt++) {
            String name = attempt == 1 ? stem : stem + "_" + attempt;
            List<String> all = Stream.concat(Stream.of(""), Stream.of(endings))
                    .map(ending -> name + ending)
                    .toList();
            if (Collections.disjoint(taken, all)) {
                taken.addAll(all);
                return name;
            }
        }
    }
}
