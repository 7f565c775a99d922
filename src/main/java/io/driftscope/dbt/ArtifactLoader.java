package io.driftscope.dbt;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.dbt.store.ArtifactStore;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Reads the artifacts of some stores. A file that cannot be read becomes a note, and the others still count. */
final class ArtifactLoader {
    private static final int MAX_FILES = 30_000;
    private static final Pattern SCHEMA = Pattern.compile("/v(\\d{1,4})\\.json$");

    private final Progress progress;
    private final ArtifactReader reader;
    private final List<DbtManifest> manifests = new ArrayList<>();
    private final List<RunResults> results = new ArrayList<>();
    private final Set<Freshness> freshness = new LinkedHashSet<>();
    private final List<String> notes = new ArrayList<>();
    private final Set<String> invocationsRead = new HashSet<>();
    private boolean anyRead;

    // Almost nothing changes from one run to the next, so equal values are shared.
    private final Map<DbtNode, DbtNode> sharedNodes = new HashMap<>();
    private final Map<Map<String, DbtNode>, Map<String, DbtNode>> sharedProjects = new HashMap<>();
    private final Map<Map<String, DbtManifest.Macro>, Map<String, DbtManifest.Macro>> sharedMacros = new HashMap<>();

    ArtifactLoader(Progress progress) {
        this.progress = progress;
        reader = new ArtifactReader(progress);
    }

    DbtArtifacts load(List<ArtifactStore> stores) {
        for (ArtifactStore store : stores) {
            try (store) {
                read(store);
            } catch (CancellationException cancelled) {
                throw cancelled;
            } catch (IOException | RuntimeException failure) {
                throw UserException.wrap(
                        "Cannot read the dbt artifacts in " + store.name(), "Check that you may read it.", failure);
            }
        }
        if (!anyRead && !notes.isEmpty()) {
            throw new UserException(notes.get(0), DbtArtifacts.ADVICE);
        }
        manifests.sort(Comparator.comparing(manifest -> manifest.artifact().time()));
        return new DbtArtifacts(manifests, results, List.copyOf(freshness), notes);
    }

    private void read(ArtifactStore store) throws IOException {
        List<String> paths = store.list(path -> ArtifactKind.of(path).isPresent(), progress).stream()
                .sorted()
                .toList();
        if (paths.isEmpty()) {
            throw new UserException(
                    store.name() + " holds no manifest.json, run_results.json or sources.json.", DbtArtifacts.ADVICE);
        }
        if (paths.size() > MAX_FILES) {
            throw new UserException(
                    store.name() + " holds more than " + Plural.of(MAX_FILES, "dbt artifact") + ".",
                    "Choose a folder with only the runs of the days that you need.");
        }
        for (int i = 0; i < paths.size(); i++) {
            progress.report("Reading dbt's artifacts", (double) i / paths.size());
            String path = paths.get(i);
            String location = store.name().replaceFirst("/$", "") + "/" + path;
            try (InputStream stored = store.open(path);
                    InputStream stream =
                            path.toLowerCase(Locale.ROOT).endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
                switch (ArtifactKind.of(path).orElseThrow()) {
                    case MANIFEST -> readManifest(location, stream);
                    case RUN_RESULTS -> readResults(location, stream);
                    case SOURCES -> readFreshness(location, stream);
                }
                anyRead = true;
            } catch (IOException | UncheckedIOException failure) {
                notes.add(wording(location + " was left out", failure));
            }
        }
    }

    private void readManifest(String location, InputStream stream) throws IOException {
        Map<String, DbtNode> nodes = new TreeMap<>();
        Map<String, DbtManifest.Macro> macros = new HashMap<>();
        List<Exposure> exposures = new ArrayList<>();
        JsonNode head = reader.read(stream, Set.of("nodes", "sources", "macros", "exposures"), (section, id, entry) -> {
            switch (section) {
                case "macros" -> macros.put(id, DbtManifest.Macro.of(entry));
                case "exposures" -> exposures.add(Exposure.of(id, entry));
                default ->
                    DbtNode.of(id, entry)
                            .map(node -> shared(sharedNodes, node))
                            .ifPresent(node -> nodes.put(node.id(), node));
            }
        });
        Artifact artifact = described(location, head, "nodes", 12);
        if (isNew(ArtifactKind.MANIFEST, artifact)) {
            manifests.add(new DbtManifest(
                    artifact,
                    Fields.text(head.path("metadata"), "adapter_type"),
                    shared(sharedProjects, nodes),
                    shared(sharedMacros, macros),
                    exposures));
        }
    }

    private void readResults(String location, InputStream stream) throws IOException {
        List<JsonNode> slim = new ArrayList<>();
        JsonNode head = reader.read(
                stream,
                Set.of("results"),
                (section, key, entry) -> RunResults.slim(entry).ifPresent(slim::add));
        RunResults read = RunResults.of(described(location, head, "results", 6), head, slim);
        if (read.runs().isEmpty() && !slim.isEmpty()) {
            notes.add(
                    location
                            + " comes from a command that builds nothing, such as dbt docs generate. Keep a copy straight after dbt run or dbt build.");
        }
        if (isNew(ArtifactKind.RUN_RESULTS, read.artifact())) {
            results.add(read);
        }
    }

    private void readFreshness(String location, InputStream stream) throws IOException {
        List<Freshness> read = new ArrayList<>();
        JsonNode head = reader.read(
                stream,
                Set.of("results"),
                (section, key, entry) ->
                        Fields.text(entry, "unique_id").ifPresent(id -> read.add(Freshness.of(id, entry))));
        described(location, head, "results", 3);
        freshness.addAll(read);
    }

    private Artifact described(String location, JsonNode head, String section, int newestVersion) throws IOException {
        if (!head.has(section)) {
            throw new IOException(
                    "it has no \"" + section + "\", so it is not the dbt artifact that its name suggests");
        }
        Matcher schema =
                SCHEMA.matcher(head.path("metadata").path("dbt_schema_version").asText());
        if (schema.find() && Integer.parseInt(schema.group(1)) > newestVersion) {
            notes.add(location + " has schema version " + schema.group(1) + ", and was read as version " + newestVersion
                    + ". Anything that dbt has renamed since is missing.");
        }
        return Artifact.of(location, head.has("metadata") ? head.path("metadata") : head);
    }

    private boolean isNew(ArtifactKind kind, Artifact artifact) {
        return invocationsRead.add(kind + artifact.invocation().orElse(artifact.location()));
    }

    private static <T> T shared(Map<T, T> known, T value) {
        return requireNonNullElse(known.putIfAbsent(value, value), value);
    }

    /** The parser's own messages quote the file, which may hold a secret. */
    private static String wording(String action, Exception failure) {
        if (failure instanceof StreamConstraintsException) {
            return action + ": it is over 4 GB, nested over 1,000 deep, or holds a text of over 20 million characters.";
        }
        if (failure instanceof JsonProcessingException invalid) {
            JsonLocation at = invalid.getLocation();
            boolean cut = invalid instanceof JsonEOFException
                    || String.valueOf(invalid.getOriginalMessage()).contains("end-of-input");
            return action
                    + (cut
                            ? ": it ends too early."
                            : ": it is not valid JSON" + (at == null ? "." : " at line " + at.getLineNr() + "."));
        }
        return UserException.wrap(action, "", failure).problem();
    }
}
