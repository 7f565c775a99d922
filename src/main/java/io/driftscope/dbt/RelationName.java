package io.driftscope.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table's name in dbt: usually the database, the schema and the table, without quotes. */
public record RelationName(List<String> parts) {
    private static final Pattern PART = Pattern.compile("\"((?:[^\"]|\"\")*+)\"|`([^`]*+)`|\\[([^\\]]*+)]|([^.]++)");

    /** How well a relation fits a table, from worst to best. */
    enum Fit {
        NONE,
        TABLE,
        SCHEMA,
        DATABASE
    }

    static Optional<RelationName> of(JsonNode node) {
        Optional<RelationName> quoted = Fields.text(node, "relation_name").map(RelationName::parse);
        if (quoted.isPresent() && !quoted.get().parts.isEmpty()) {
            return quoted;
        }
        return Fields.text(node, "identifier", "alias", "name")
                .map(table -> new RelationName(
                        Stream.of(Fields.text(node, "database"), Fields.text(node, "schema"), Optional.of(table))
                                .flatMap(Optional::stream)
                                .toList()));
    }

    private static RelationName parse(String quoted) {
        return new RelationName(PART.matcher(quoted)
                .results()
                .flatMap(part ->
                        IntStream.rangeClosed(1, 4).mapToObj(part::group).filter(Objects::nonNull))
                .map(part -> part.replace("\"\"", "\""))
                .toList());
    }

    /** Compares from right to left, as dbt's database is the engine's name for the catalog and may differ from ours. */
    Fit fit(List<String> names) {
        if (names.isEmpty() || !parts.get(parts.size() - 1).equalsIgnoreCase(names.get(names.size() - 1))) {
            return Fit.NONE;
        }
        // A nested namespace is one dotted schema in dbt.
        List<String> schema = parts.size() < 2
                ? List.of()
                : List.of(parts.get(parts.size() - 2).split("\\.", -1));
        int start = names.size() - 1 - schema.size();
        if (schema.isEmpty()
                || start < 0
                || !String.join(".", names.subList(start, names.size() - 1))
                        .equalsIgnoreCase(String.join(".", schema))) {
            return Fit.TABLE;
        }
        return parts.size() > 2 && start > 0 && parts.get(parts.size() - 3).equalsIgnoreCase(names.get(start - 1))
                ? Fit.DATABASE
                : Fit.SCHEMA;
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
