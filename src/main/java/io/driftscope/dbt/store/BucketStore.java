package io.driftscope.dbt.store;

import io.driftscope.dbt.DbtArtifacts;
import io.driftscope.task.Progress;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.FileInfo;
import org.apache.iceberg.io.SupportsPrefixOperations;

/** Artifacts under a prefix, read through Iceberg's storage interface. */
record BucketStore(String name, FileIO io) implements ArtifactStore {

    @Override
    public List<String> list(Predicate<String> wanted, Progress progress) {
        if (!(io instanceof SupportsPrefixOperations listing)) {
            return Stream.of("manifest.json", "run_results.json", "sources.json")
                    .filter(this::exists)
                    .toList();
        }
        List<String> found = new ArrayList<>();
        int seen = 0;
        for (FileInfo file : listing.listPrefix(prefix())) {
            progress.stopIfCancelled();
            if (++seen > MAX_ENTRIES) {
                throw DbtArtifacts.tooLarge(name);
            }
            if (file.location().startsWith(prefix()) && wanted.test(file.location())) {
                found.add(file.location().substring(prefix().length()));
            }
        }
        return found;
    }

    @Override
    public InputStream open(String path) {
        return io.newInputFile(prefix() + path).newStream();
    }

    private boolean exists(String path) {
        try {
            return io.newInputFile(prefix() + path).exists();
        } catch (NotFoundException missing) {
            return false;
        }
    }

    private String prefix() {
        return name.endsWith("/") ? name : name + "/";
    }
}
