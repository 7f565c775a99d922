package io.driftscope.rows;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A query that the user typed, found to be a single SELECT that reads nothing but named relations.
 *
 * @param relations the names after FROM and JOIN, in lower case and with their spelling
 * @param needsAllColumns false only where the query names each column that it uses
 */
record CheckedQuery(String sql, Map<String, String> relations, Set<String> commonTables, boolean needsAllColumns) {
    private static final int MAX_LENGTH = 200_000;
    private static final Set<String> GENERATORS =
            Set.of("range", "generate_series", "unnest", "json_each", "json_tree");

    static CheckedQuery of(String sql, Database database) {
        if (sql.isBlank() || sql.length() > MAX_LENGTH) {
            throw new UserException(
                    sql.isBlank()
                            ? "The query is empty."
                            : "The query is longer than " + Plural.of(MAX_LENGTH, "character") + ".",
                    "");
        }
        JsonNode tree = parse(sql, database);
        if (tree.path("error").asBoolean() && tree.path("error_type").asText().equals("parser")) {
            throw new UserException(
                    "The query does not parse: "
                            + tree.path("error_message")
                                    .asText()
                                    .lines()
                                    .findFirst()
                                    .orElse("") + ".",
                    "");
        }
        if (tree.path("statements").size() != 1) {
            throw new UserException("Only a single SELECT can run here.", "The scratchpad is read-only.");
        }
        List<JsonNode> nodes = new ArrayList<>(List.of(tree));
        for (int next = 0; next < nodes.size(); next++) {
            nodes.get(next).forEach(nodes::add);
        }
        Map<String, String> relations = new LinkedHashMap<>();
        Set<String> commonTables = new HashSet<>();
        Set<String> rowNames = new HashSet<>();
        for (JsonNode node : nodes) {
            refuseUnsafe(node);
            node.path("cte_map")
                    .path("map")
                    .forEach(entry -> commonTables.add(lower(entry.path("key").asText())));
            if (node.path("type").asText().equals("BASE_TABLE")) {
                String name = nameOf(node);
                relations.put(lower(name), name);
                rowNames.addAll(List.of(lower(name), lower(node.path("alias").asText())));
            }
        }
        // Outside its scope, DuckDB would take such a name for a file's.
        commonTables.removeIf(name -> !name.matches("[\\p{L}\\p{N}_ ]+"));
        return new CheckedQuery(
                sql, relations, commonTables, nodes.stream().anyMatch(node -> usesUnnamedColumns(node, rowNames)));
    }

    private static JsonNode parse(String sql, Database database) {
        String json = database.query(
                        "SELECT CAST(json_serialize_sql(CAST(" + Sql.string(sql) + " AS VARCHAR)) AS VARCHAR)",
                        Progress.silent(),
                        row -> row.getString(1))
                .get(0);
        try {
            return new ObjectMapper().readTree(json);
        } catch (JsonProcessingException tooDeep) {
            throw new UserException("The query is nested more than about 300 levels deep.", "Simplify it.", tooDeep);
        }
    }

    private static String nameOf(JsonNode table) {
        JsonNode path = table.path("qualified_name").path("path");
        Stream<JsonNode> parts = path.isArray()
                ? path.valueStream()
                : Stream.of("catalog_name", "schema_name", "table_name").map(table::path);
        return parts.map(JsonNode::asText).filter(part -> !part.isEmpty()).collect(joining("."));
    }

    private static void refuseUnsafe(JsonNode node) {
        String type = node.path("type").asText();
        if (type.equals("TABLE_FUNCTION")
                && !GENERATORS.contains(
                        lower(node.path("function").path("function_name").asText()))) {
            throw new UserException(
                    node.path("function").path("function_name").asText()
                            + "() is not allowed: a query may not read files or settings.",
                    "Select from a, b, changes or a snapshot.");
        }
        if (type.matches("(INSERT|UPDATE|DELETE|MERGE|COPY|STATEMENT).*_NODE")
                || (type.equals("SHOW_REF") && !node.hasNonNull("query"))) {
            throw new UserException(
                    "Only a single SELECT can run here.", "To list the columns of a relation, use DESCRIBE FROM b.");
        }
    }

    private static boolean usesUnnamedColumns(JsonNode node, Set<String> rowNames) {
        return Set.of("STAR", "POSITIONAL_REFERENCE")
                        .contains(node.path("class").asText())
                || Set.of("SHOW_REF", "PIVOT").contains(node.path("type").asText())
                || node.path("ref_type").asText().equals("NATURAL")
                || !node.path("column_name_alias").isEmpty()
                || (node.path("column_names").size() == 1
                        && rowNames.contains(
                                lower(node.path("column_names").path(0).asText())));
    }

    boolean mentions(String column) {
        return lower(sql).contains(lower(column.replace("\"", "\"\"")));
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
