package io.driftscope.bundle.redaction;

import io.driftscope.bundle.Sides;
import io.driftscope.dbt.CodeChange;
import io.driftscope.explain.blame.Author;
import io.driftscope.explain.blame.DbtFacts;
import io.driftscope.report.ControlCharacters;
import io.driftscope.report.Figures;
import io.driftscope.report.explain.AuthorText;
import io.driftscope.secrets.CredentialMask;
import io.driftscope.timeline.writer.CommitWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * The gate for all text in a bundle that Driftscope did not write. The user's notes and the names of jobs pass through
 * the censor. Other text from a table's metadata or from dbt is only offered, unless the user has chosen it.
 */
public final class FreeText {
    public static final String COLUMN_DOCS = "schema:docs";
    public static final String COLUMN_DEFAULTS = "schema:defaults";
    static final String DBT_CODE = "dbt:code";
    static final String DBT_LINEAGE = "dbt:lineage";
    private static final int MAX_EXAMPLE_LENGTH = 80;

    private final Disclosure disclosure;
    private final UnaryOperator<String> censor;
    private final Map<String, TextOffer> offers = new TreeMap<>();

    public FreeText(Disclosure disclosure, UnaryOperator<String> censor) {
        this.disclosure = disclosure;
        this.censor = censor;
    }

    public String censored(String text) {
        return censor.apply(text);
    }

    /** Whether the user chose the text of this name. Either way, it is on offer from now on. */
    public boolean admits(String name, String example) {
        offers.computeIfAbsent(
                name,
                first -> new TextOffer(name, Figures.shortened(CredentialMask.inText(example), MAX_EXAMPLE_LENGTH)));
        return disclosure.includedText().contains(name);
    }

    /** By name. */
    public List<TextOffer> offers() {
        return List.copyOf(offers.values());
    }

    /** The author as a bundle may name and describe them. */
    public Author author(Author author) {
        // Names also go into CSV files, which people print to a terminal.
        UnaryOperator<String> shown = text -> ControlCharacters.escaped(censored(text));
        CommitWriter all = author.writer();
        Map<String, String> details = new LinkedHashMap<>(all.details());
        details.replaceAll((label, text) -> censored(text));
        return new Author(
                author.commit(),
                author.operation(),
                new CommitWriter(
                        all.engine().map(shown),
                        all.engineVersion().map(shown),
                        all.job().map(shown),
                        all.jobId().map(shown),
                        all.queryId().map(shown),
                        all.user().map(shown),
                        details,
                        Map.of()),
                author.dbt().map(run -> new Author.DbtRun(censored(run.title()), run.match(), run.code())),
                author.lookup());
    }

    /** Takes the author as the table's metadata gives them. */
    public Map<String, String> facts(Author author) {
        Map<String, String> facts = new LinkedHashMap<>(AuthorText.facts(author(author)));
        facts.computeIfPresent("table", (label, name) -> Sides.address(name));
        facts.computeIfPresent("dbt invocation", (label, id) -> censored(id));
        author.dbt().map(Author.DbtRun::code).ifPresent(code -> facts.put("dbt code", sentence(code)));
        annotations(author.writer())
                .forEach((key, text) -> facts.put(facts.containsKey(key) ? key + " (annotation)" : key, text));
        return facts;
    }

    /** The full sentence quotes the model's settings. */
    private String sentence(CodeChange code) {
        if (code.state() != CodeChange.State.CHANGED) {
            return code.sentence();
        }
        return admits(DBT_CODE, code.sentence()) ? censored(code.sentence()) : "It had changed since its run before.";
    }

    /** The lines of a dbt model that went and came. */
    public Optional<String> code(Author author) {
        return Optional.of(String.join("\n", AuthorText.codeChange(author)))
                .filter(code -> !code.isEmpty() && admits(DBT_CODE, code))
                .map(censor);
    }

    public Map<String, String> facts(DbtFacts dbt) {
        Map<String, String> facts = new LinkedHashMap<>(AuthorText.facts(dbt));
        if (!admits(DBT_LINEAGE, String.join("; ", facts.values()))) {
            return Map.of();
        }
        facts.replaceAll((label, text) -> censored(text));
        return facts;
    }

    /** A snapshot's counts, what names its writer, and the chosen annotations. Partitions are named by their values, and never go. */
    public Map<String, String> summary(Map<String, String> recorded) {
        Map<String, String> all = CredentialMask.inProperties(recorded);
        Map<String, String> summary = new TreeMap<>(annotations(CommitWriter.of(all)));
        summary.putAll(CommitWriter.counts(all));
        CommitWriter.identifiers(all).forEach((key, text) -> summary.put(censored(key), censored(text)));
        return summary;
    }

    private Map<String, String> annotations(CommitWriter writer) {
        Map<String, String> chosen = new TreeMap<>();
        writer.freeAnnotations().forEach((key, text) -> {
            if (admits(key, text)) {
                chosen.put(censored(key), censored(text));
            }
        });
        return chosen;
    }
}
