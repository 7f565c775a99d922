package io.driftscope.dbt;

import io.driftscope.task.Progress;
import io.driftscope.timeline.Commit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Writes small target folders. JSON is given with single quotes. */
record Targets(Path root) {
    static final List<List<String>> ORDERS = List.of(List.of("prod", "analytics", "orders"));
    static final String MERGED = "'materialized': 'incremental', 'incremental_strategy': 'merge', 'unique_key': 'id'";

    static Instant at(String time) {
        return Instant.parse("2026-04-24T" + time + "Z");
    }

    static Commit commit(String time, String... summary) {
        Map<String, String> keys = new HashMap<>();
        for (int i = 0; i < summary.length; i += 2) {
            keys.put(summary[i], summary[i + 1]);
        }
        return new Commit(1, OptionalLong.empty(), at(time), "append", keys, List.of(), false);
    }

    static String model(String code, String config) {
        return "'model.p.fct': {'name': 'fct', 'schema': 'ANALYTICS', 'alias': 'orders', 'raw_code': '" + code
                + "', 'config': {" + config
                + "}, 'depends_on': {'nodes': ['model.p.stg'], 'macros': ['macro.p.cents']}}";
    }

    void manifest(String run, String nodes, String more) {
        file(
                run + "/manifest.json",
                "{'nodes': {" + nodes + "}, " + more + "'metadata': {'adapter_type': 'trino', 'invocation_id': '" + run
                        + "'}}");
    }

    void results(String run, String from, String to, String more) {
        file(
                run + "/run_results.json",
                "{'metadata': {'invocation_id': '" + run
                        + "'}, 'results': [{'unique_id': 'model.p.fct', 'status': 'success', " + more
                        + "'timing': [{'name': 'execute', 'started_at': '" + at(from) + "', 'completed_at': '" + at(to)
                        + "'}]}]}");
    }

    void file(String path, String json) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.writeString(root.resolve(path), json.replace('\'', '"'));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    DbtArtifacts load() {
        return DbtArtifacts.loadPaths(List.of(root), Progress.silent());
    }

    DbtTable orders() {
        return load().forTable(ORDERS, Set.of()).orElseThrow();
    }
}
