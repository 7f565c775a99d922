package io.driftscope.store;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.driftscope.file.AtomicFile;
import io.driftscope.file.Folders;
import io.driftscope.file.SaveLock;
import io.driftscope.file.TextFile;
import io.driftscope.task.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The last queries of the SQL tab, newest first, in {@code queries.json}. A file that cannot be read is left as it is. */
public final class QueryHistory {
    private static final int VERSION = 1;
    private static final int MAX_QUERIES = 50;

    private final Path file;

    public QueryHistory(Folders folders) {
        this.file = folders.queriesFile();
    }

    public List<String> load() {
        if (!Files.exists(file)) {
            return List.of();
        }
        try {
            JsonNode json = new ObjectMapper()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(TextFile.read(file));
            if (json.path("version").asInt() != VERSION) {
                throw new IOException("it is not in version " + VERSION);
            }
            if (!json.path("queries").isArray()
                    || !json.path("queries").valueStream().allMatch(JsonNode::isTextual)) {
                throw new IOException("it holds no list of queries");
            }
            return json.path("queries").valueStream().map(JsonNode::asText).toList();
        } catch (IOException failure) {
            throw UserException.wrap(
                    "Cannot read " + file, "Until you fix or delete it, queries are not remembered.", failure);
        }
    }

    public List<String> add(String query) {
        return SaveLock.holding(file, () -> prepend(query));
    }

    private List<String> prepend(String query) throws IOException {
        List<String> queries = Stream.concat(Stream.of(query), load().stream())
                .distinct()
                .limit(MAX_QUERIES)
                .toList();
        ObjectMapper mapper = new ObjectMapper();
        ObjectNode json = mapper.createObjectNode().put("version", VERSION);
        queries.forEach(json.putArray("queries")::add);
        AtomicFile.write(file, mapper.writerWithDefaultPrettyPrinter().writeValueAsBytes(json));
        return queries;
    }
}
