package io.driftscope.engine.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * SQL for an engine, and the columns of its result. Every row also has {@value #ROW_TYPE}, {@value #RESULT_ROWS}, which
 * shows up a result that was cut short, and {@value #CHECK_ID}, which ties it to one question and pair of snapshots.
 */
public record Query(String sql, String checkId, List<Column> keys, List<Column> values) {
    public static final String ROW_TYPE = "row_type";
    public static final String RESULT_ROWS = "result_rows";
    public static final String CHECK_ID = "check_id";

    public static final String TOTAL = "total";
    public static final String IN_BOTH = "both";
    public static final String ONLY_A = "only A";
    public static final String ONLY_B = "only B";

    /** What a value column holds. */
    public enum Role {
        KEY,
        BEFORE,
        AFTER,
        DELTA,
        COUNT
    }

    /**
     * A column of the result.
     *
     * @param position that of its metric or dimension in the question
     */
    public record Column(String name, String label, SqlType type, Role role, int position) {}

    /** In the result's order. */
    public List<String> columnNames() {
        return Stream.of(
                        Stream.of(ROW_TYPE),
                        keys.stream().map(Column::name),
                        values.stream().map(Column::name),
                        Stream.of(RESULT_ROWS, CHECK_ID))
                .flatMap(names -> names)
                .toList();
    }

    /** Letters alone, which no spreadsheet takes for a number or a date. */
    static String checkId(TypedQuestion question, List<String> more) {
        List<Object> parts = new ArrayList<>(more);
        question.sides().forEach(side -> parts.add(side.version().key()));
        question.b()
                .version()
                .lookups()
                .forEach(lookup -> parts.add(lookup.alias() + " " + lookup.on() + " "
                        + lookup.history()
                                .map(valid -> valid.eventTime().name())
                                .orElse("")));
        question.terms()
                .forEach(term -> parts.add(term.part() + " " + term.text().strip()));
        parts.add(question.question().zone().normalized());
        long hash = UUID.nameUUIDFromBytes(parts.stream()
                        .map(String::valueOf)
                        .collect(joining("\0"))
                        .getBytes(UTF_8))
                .getLeastSignificantBits();
        StringBuilder letters = new StringBuilder();
        for (int i = 0; i < 10; i++) {
            letters.append("bcdghjkmnpqrstvw".charAt((int) (hash >>> (4 * i)) & 15));
        }
        return letters.toString();
    }
}
