package io.driftscope.dbt;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** The files that are read. Archives often add a date or a run number to their names, or compress them. */
public enum ArtifactKind {
    MANIFEST("manifest"),
    RUN_RESULTS("run[_-]results"),
    SOURCES("sources");

    private final Pattern name;

    ArtifactKind(String stem) {
        name = Pattern.compile("(?i)(?!\\.|semantic_|perf_|osi_)(.*[-_. ])?" + stem + "([-_. (].*)?\\.json(\\.gz)?");
    }

    public static Optional<ArtifactKind> of(String path) {
        String file = path.substring(path.lastIndexOf('/') + 1);
        return Arrays.stream(values())
                .filter(kind -> kind.name.matcher(file).matches())
                .findFirst();
    }
}
