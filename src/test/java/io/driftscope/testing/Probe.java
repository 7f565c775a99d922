package io.driftscope.testing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Asks Driftscope for whole rows, so that a test can state what a snapshot holds. */
public final class Probe {
    private final Driftscope driftscope;

    public Probe(Driftscope driftscope) {
        this.driftscope = driftscope;
    }

    /** The rows of main, as {@link #rows(Object, List, String...)} gives them. */
    public List<String> rows(TestTable table, String... columns) {
        return rows(table.folder(), List.of(), columns);
    }

    /** Each row at B as its values joined by {@code |}, sorted as text. The options may pick B and a filter. */
    public List<String> rows(Object table, List<String> options, String... columns) {
        List<String> arguments = new ArrayList<>(options);
        if (!options.contains("--from")) {
            arguments.addAll(List.of("--from", "empty"));
        }
        Stream.of(columns).forEach(column -> arguments.addAll(List.of("--by", column)));
        return driftscope
                .diff(table, arguments.toArray(String[]::new))
                .json()
                .path("groups")
                .valueStream()
                .flatMap(
                        group -> Collections.nCopies(group.path("after").path(0).asInt(), key(group)).stream())
                .sorted()
                .toList();
    }

    /** The first metric of a group or total, as {@code before -> after}. */
    public static String change(JsonNode group) {
        return group.path("before").path(0).asText("NULL") + " -> "
                + group.path("after").path(0).asText("NULL");
    }

    private static String key(JsonNode group) {
        return group.path("key")
                .valueStream()
                .map(value -> value.asText("NULL"))
                .collect(joining("|"));
    }
}
