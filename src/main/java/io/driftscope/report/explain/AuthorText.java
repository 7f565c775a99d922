package io.driftscope.report.explain;

import static java.util.stream.Collectors.joining;

import io.driftscope.explain.blame.Author;
import io.driftscope.explain.blame.DbtFacts;
import io.driftscope.secrets.CredentialMask;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Who made a commit, and what dbt knows, as labelled lines. */
public final class AuthorText {
    private AuthorText() {}

    public static Map<String, String> facts(Author author) {
        Map<String, String> facts = new LinkedHashMap<>();
        author.lookup().ifPresent(lookup -> facts.put("table", lookup.table().fullName()));
        facts.putAll(author.writer().facts());
        author.dbt().ifPresent(run -> {
            facts.put(
                    "dbt",
                    run.title() + ": " + run.match().confidence().label() + ", matched "
                            + run.match().reason());
            run.match()
                    .run()
                    .invocationId()
                    .ifPresent(id -> facts.put(
                            "dbt invocation", id + (run.match().run().fullRefresh() ? " (a full refresh)" : "")));
            facts.put("dbt code", CredentialMask.inText(run.code().sentence()));
        });
        return facts;
    }

    /** The lines of the model's code that went, and those that came. */
    public static List<String> codeChange(Author author) {
        return author.dbt().stream()
                .flatMap(run -> Stream.concat(
                        run.code().removedLines().stream().map(line -> "− " + line),
                        run.code().addedLines().stream().map(line -> "+ " + line)))
                .map(CredentialMask::inText)
                .toList();
    }

    public static Map<String, String> facts(DbtFacts dbt) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "built by",
                dbt.title() + dbt.file().map(file -> " (" + file + ")").orElse(""));
        if (!dbt.sources().isEmpty()) {
            facts.put("sources", String.join(", ", dbt.sources()));
        }
        if (!dbt.exposures().isEmpty()) {
            facts.put(
                    "feeds",
                    dbt.exposures().stream()
                            .map(exposure -> exposure.name()
                                    + exposure.owner()
                                            .map(owner -> " (" + owner + ")")
                                            .orElse(""))
                            .collect(joining(", ")));
        }
        return facts;
    }
}
