package io.driftscope.question;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.driftscope.duckdb.Database;
import io.driftscope.task.Plural;
import io.driftscope.task.UserException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses one expression with DuckDB's own parser. Nothing is run. */
final class ExpressionParser {
    private static final int MAX_LENGTH = 100_000;
    private static final int MAX_BRACKETS = 64;
    private static final int MAX_TREE_DEPTH = 900;
    private static final Pattern QUOTED = Pattern.compile("'[^']*+'|\"[^\"]*+\"");

    /** @param alias the name that follows the expression; may be empty */
    record Parsed(Expression expression, String alias) {}

    private final Database database;
    private final ObjectMapper json = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_TREE_DEPTH)
                    .build())
            .build());

    ExpressionParser(Database database) {
        this.database = database;
    }

    Parsed parse(String text) {
        requireModestSize(text);
        JsonNode tree = tree("SELECT " + text);
        if (tree.path("error").asBoolean()) {
            if (!tree.path("error_type").asText().equals("parser")) {
                throw notOneExpression();
            }
            String message =
                    tree.path("error_message").asText().lines().findFirst().orElse("");
            throw new SyntaxException(message);
        }
        JsonNode select = tree.path("statements").path(0).path("node");
        if (tree.path("statements").size() != 1 || !isBareSelect(select)) {
            throw notOneExpression();
        }
        if (select.path("select_list").size() != 1) {
            throw new UserException("It lists several expressions.", "Enter each one separately.");
        }
        JsonNode item = select.path("select_list").path(0);
        return new Parsed(new SyntaxTree().read(item), item.path("alias").asText());
    }

    /** The text without what stands in quotes. */
    static String unquotedPart(String text) {
        return QUOTED.matcher(text).replaceAll(" ");
    }

    private JsonNode tree(String sql) {
        try {
            return json.readTree(database.syntaxTree(sql));
        } catch (JsonProcessingException tooDeep) {
            throw new UserException(
                    "It chains more than about " + MAX_TREE_DEPTH / 3 + " operations.", "Simplify it.", tooDeep);
        }
    }

    private static boolean isBareSelect(JsonNode select) {
        return select.path("type").asText().equals("SELECT_NODE")
                && select.path("from_table").path("type").asText().equals("EMPTY")
                && select.path("aggregate_handling").asText().equals("STANDARD_HANDLING")
                && select.path("cte_map").path("map").isEmpty()
                && Stream.of(
                                "modifiers",
                                "where_clause",
                                "group_expressions",
                                "group_sets",
                                "having",
                                "sample",
                                "qualify")
                        .allMatch(clause -> select.path(clause).isEmpty());
    }

    private static void requireModestSize(String text) {
        if (text.isBlank()) {
            throw new UserException("It is empty.", "");
        }
        if (text.length() > MAX_LENGTH) {
            throw new UserException("It is longer than " + Plural.of(MAX_LENGTH, "character") + ".", "");
        }
        int depth = 0;
        for (int character : unquotedPart(text).chars().toArray()) {
            depth += "([{".indexOf(character) >= 0 ? 1 : ")]}".indexOf(character) >= 0 ? -1 : 0;
            if (depth > MAX_BRACKETS) {
                throw new UserException("It nests brackets more than " + MAX_BRACKETS + " deep.", "");
            }
        }
    }

    private static UserException notOneExpression() {
        return new UserException(
                "It must be a single expression, with no FROM or other clause and no second statement.",
                "It can use this table's columns only, not other tables or files.");
    }
}
