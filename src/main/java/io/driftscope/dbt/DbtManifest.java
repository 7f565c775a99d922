package io.driftscope.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** The project as it stood at one moment. */
record DbtManifest(
        Artifact artifact,
        Optional<String> adapter,
        Map<String, DbtNode> nodes,
        Map<String, Macro> macros,
        List<Exposure> exposures) {

    /** A macro's code is kept only as a hash. */
    record Macro(int codeHash, boolean asksIfIncremental, List<String> calls) {
        static Macro of(JsonNode macro) {
            String code = macro.path("macro_sql").asText();
            return new Macro(
                    code.replace("\r", "").hashCode(),
                    code.contains("is_incremental"),
                    Fields.texts(macro.path("depends_on").path("macros")));
        }
    }

    /** The macros that a node calls, directly or not. */
    Map<String, Macro> macrosOf(DbtNode node) {
        Map<String, Macro> called = new TreeMap<>();
        Deque<String> pending = new ArrayDeque<>(node.macros());
        while (!pending.isEmpty()) {
            String id = pending.remove();
            Macro macro = macros.get(id);
            if (macro != null && called.put(id, macro) == null) {
                pending.addAll(macro.calls());
            }
        }
        return called;
    }

    /** Nearest first. The walk goes on past a node only if {@code through} accepts it. */
    List<DbtNode> upstream(DbtNode node, Predicate<DbtNode> through) {
        return reach(node, DbtNode::parents, through);
    }

    List<DbtNode> downstream(DbtNode node, Predicate<DbtNode> through) {
        Map<String, List<String>> children = new HashMap<>();
        nodes.values()
                .forEach(child -> child.parents()
                        .forEach(parent -> children.computeIfAbsent(parent, id -> new ArrayList<>())
                                .add(child.id())));
        return reach(node, parent -> children.getOrDefault(parent.id(), List.of()), through);
    }

    private List<DbtNode> reach(DbtNode start, Function<DbtNode, List<String>> next, Predicate<DbtNode> through) {
        List<DbtNode> reached = new ArrayList<>();
        Set<String> seen = new HashSet<>(Set.of(start.id()));
        Deque<String> pending = new ArrayDeque<>(next.apply(start));
        while (!pending.isEmpty()) {
            DbtNode node = nodes.get(pending.remove());
            if (node != null && seen.add(node.id())) {
                reached.add(node);
                if (through.test(node)) {
                    pending.addAll(next.apply(node));
                }
            }
        }
        return reached;
    }
}
