package io.driftscope.bundle.inspection;

import static java.util.stream.Collectors.joining;

import io.driftscope.analysis.Analysis;
import io.driftscope.analysis.AnalysisService;
import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.analysis.MetricAnalysis;
import io.driftscope.bundle.BundleFile;
import io.driftscope.bundle.BundleManifest;
import io.driftscope.bundle.ChangeFile;
import io.driftscope.bundle.Deltas;
import io.driftscope.bundle.inspection.Inspection.Check;
import io.driftscope.bundle.inspection.Inspection.Step;
import io.driftscope.bundle.redaction.Disclosure;
import io.driftscope.bundle.redaction.Redaction;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.metric.Change;
import io.driftscope.explain.Explanation;
import io.driftscope.explain.blame.Authors;
import io.driftscope.report.Figures;
import io.driftscope.table.Comparison;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Verifies a bundle: by itself and, only if it is given the means, against its table. */
public final class Inspector {
    private final BundleFile bundle;

    public Inspector(BundleFile bundle) {
        this.bundle = bundle;
    }

    /** A bundle whose question reaches beyond its table's columns is refused. */
    public Inspection inspect(Optional<String> quotedDigest, Optional<AnalysisService> tables, Progress progress) {
        List<Step> steps = new ArrayList<>();
        quotedDigest.ifPresent(quoted -> steps.add(Step.of(
                Check.DIGEST,
                "The digest is the one that was quoted.",
                "The digest is not the one that was quoted.",
                quoted.equalsIgnoreCase(bundle.digest()) ? List.of() : List.of("Quoted: " + quoted))));
        List<String> alterations = bundle.alterations();
        steps.add(Step.of(
                Check.HASHES,
                "All " + Plural.of(bundle.size(), "file") + " match their hashes.",
                "The files do not match their hashes, so nothing was recomputed.",
                alterations));
        if (alterations.isEmpty()) {
            synchronized (bundle) {
                inspectParts(tables, steps, progress);
            }
        }
        return new Inspection(String.valueOf(bundle.path().getFileName()), bundle.digest(), steps);
    }

    private void inspectParts(Optional<AnalysisService> tables, List<Step> steps, Progress progress) {
        BundleManifest manifest = bundle.manifest();
        for (BundleManifest.Part part : manifest.comparisons()) {
            try {
                bundle.replay().parse(part, List.of());
            } catch (UserException unsafe) {
                throw new UserException(
                        "The bundle's question is refused. " + unsafe.problem(),
                        "A question may only use its table's columns.",
                        unsafe);
            }
        }
        ReportConsistency copies = new ReportConsistency(bundle);
        for (BundleManifest.Part part : manifest.comparisons()) {
            progress.report("Recomputing " + Figures.printable(part.folder()), Progress.UNKNOWN);
            Deltas deltas = bundle.document(part.file(BundleManifest.RESULT), Deltas.class);
            Stream.of(
                            Step.of(
                                    Check.COPIES,
                                    "The report, the summary and the tables give the same deltas.",
                                    "The bundle's files contradict each other.",
                                    copies.disagreements(part, deltas)),
                            fromRows(part, deltas, progress),
                            tables.map(service -> fromTable(part, deltas, manifest.disclosure(), service, progress))
                                    .orElseGet(
                                            () -> Step.skipped(
                                                    Check.TABLE,
                                                    "The table was not contacted, so the values at A and B, and the rows themselves, are as the bundle states them.")))
                    .map(step -> manifest.comparisons().size() == 1
                            ? step
                            : new Step(
                                    step.check(), step.status(), part.folder() + ": " + step.text(), step.problems()))
                    .forEach(steps::add);
        }
    }

    private Step fromRows(BundleManifest.Part part, Deltas deltas, Progress progress) {
        BundleManifest.Rows rows = part.rows();
        List<String> additive = deltas.metrics().stream()
                .filter(Deltas.Metric::additive)
                .map(Deltas.Metric::label)
                .toList();
        String others = deltas.metrics().stream()
                .filter(metric -> !metric.additive())
                .map(Deltas.Metric::label)
                .collect(joining(", "));
        if (rows == null) {
            return notRecomputed("the bundle holds aggregates only");
        }
        if (rows.held() < rows.changed()) {
            return notRecomputed("the bundle holds " + Figures.count(rows.held()) + " of "
                    + Plural.of(rows.changed(), "changed row"));
        }
        if (rows.notEnough() != null) {
            return notRecomputed("its maker states that " + rows.notEnough());
        }
        if (additive.isEmpty()) {
            return notRecomputed(others + " does not add up over rows");
        }
        List<String> problems = new ArrayList<>();
        try {
            Path file = bundle.file(part.file(BundleManifest.CHANGES));
            long held = bundle.replay().changes(file, progress);
            if (held != rows.held()) {
                problems.add("The manifest counts " + Plural.of(rows.held(), "changed row") + ", and the file has "
                        + Figures.count(held) + ".");
            }
            problems.addAll(bundle.replay().disagreements(part, deltas, file, progress));
        } catch (UserException unusable) {
            problems.add("They cannot be added up. " + unusable.problem());
        }
        return Step.of(
                Check.ROWS,
                "Recomputed without the table, from " + Plural.of(rows.held(), "changed row") + ": the deltas of "
                        + String.join(", ", additive)
                        + (deltas.by().isEmpty()
                                ? ""
                                : ", in total and in "
                                        + Plural.of(deltas.groups().size(), "group"))
                        + (deltas.causes().isEmpty() ? "." : ", and by cause.")
                        + (others.isEmpty() ? "" : " Not recomputed, as it does not add up over rows: " + others + "."),
                "The deltas do not follow from the changed rows.",
                problems);
    }

    private static Step notRecomputed(String reason) {
        return Step.skipped(Check.ROWS, "No delta was recomputed from rows: " + reason + ".");
    }

    private Step fromTable(
            BundleManifest.Part part,
            Deltas stated,
            Disclosure disclosure,
            AnalysisService service,
            Progress progress) {
        try {
            if (part.withheldFilters() > 0) {
                throw new UserException("A filter of the question is withheld.", "");
            }
            AnalysisSpec stored = part.question();
            AnalysisService then = service.at(Instant.parse(part.askedAt()));
            // The bundle's own key and event time count, whatever this reader's settings say.
            Analysis analysis = then.resolve(stored).withoutSettings();
            Comparison comparison = analysis.comparison();
            try (TableSession session = then.open(analysis)) {
                Explanation explanation = new MetricAnalysis(session, analysis)
                        .explain(
                                session.diff(comparison, stored.question(), progress),
                                stated.explained(),
                                Authors.of(session.timeline()),
                                progress);
                List<String> problems = differences(stated, Deltas.of(explanation));
                BundleManifest.Rows rows = part.rows();
                if (rows != null) {
                    Path own = bundle.file(part.file(BundleManifest.CHANGES));
                    Path fresh = bundle.newFile();
                    long changed = new ChangeFile(
                                    session,
                                    explanation,
                                    new Redaction(
                                                    session,
                                                    comparison,
                                                    stored.question(),
                                                    disclosure.dropped(),
                                                    progress)::hides)
                            .write(fresh, Disclosure.MAX_ROWS, progress)
                            .changed();
                    if (changed != rows.changed()) {
                        problems.add("The bundle counts " + Plural.of(rows.changed(), "changed row")
                                + ", and the table gives " + Figures.count(changed) + ".");
                    }
                    long foreign = bundle.replay().missing(own, fresh, progress)
                            + (rows.held() < rows.changed()
                                    ? 0
                                    : bundle.replay().missing(fresh, own, progress));
                    if (foreign > 0) {
                        problems.add("The bundle's changed rows and the table's differ in " + Plural.of(foreign, "line")
                                + ".");
                    }
                }
                return Step.of(
                        Check.TABLE,
                        "Recomputed from the table's snapshots: every value at A and B, every delta"
                                + (rows == null ? " and the causes." : ", the causes and the changed rows."),
                        "The bundle does not agree with the table.",
                        problems);
            }
        } catch (UserException failure) {
            return new Step(
                    Check.TABLE,
                    Inspection.Status.BROKEN,
                    "Nothing could be recomputed from the table. " + failure.getMessage(),
                    List.of());
        }
    }

    private static List<String> differences(Deltas stated, Deltas found) {
        List<String> problems = new ArrayList<>();
        if (stated.metrics().size() != found.metrics().size()) {
            problems.add("The result is not that of the question in the manifest.");
            return problems;
        }
        Map<List<@Nullable String>, Deltas.Line> lines = new LinkedHashMap<>();
        found.lines().forEach(line -> lines.put(line.key(), line));
        for (Deltas.Line line : stated.lines().toList()) {
            Deltas.Line actual = lines.remove(line.key());
            if (actual == null) {
                problems.add("The table has no group " + line.name() + ".");
                continue;
            }
            for (int i = 0; i < found.metrics().size(); i++) {
                Deltas.Metric metric = found.metrics().get(i);
                Change said = line.change(i);
                Change is = actual.change(i);
                BigDecimal size = ChangeReplay.magnitude(is);
                if (!ChangeReplay.same(said.before(), is.before(), metric, size)
                        || !ChangeReplay.same(said.after(), is.after(), metric, size)
                        || !ChangeReplay.same(said.delta(), is.delta(), metric, size)) {
                    problems.add("For " + line.name() + ", the bundle gives " + metric.label() + " as " + said.before()
                            + " → " + said.after() + ", and the table as " + is.before() + " → " + is.after() + ".");
                }
            }
        }
        lines.values().forEach(line -> problems.add("The bundle lacks the group " + line.name() + "."));
        Stream.concat(stated.causes().keySet().stream(), found.causes().keySet().stream())
                .distinct()
                .filter(cause -> !ChangeReplay.same(
                        stated.causes().getOrDefault(cause, "0"),
                        found.causes().getOrDefault(cause, "0"),
                        found.metrics().get(found.explained()),
                        ChangeReplay.magnitude(found.total().change(found.explained()))))
                .forEach(cause ->
                        problems.add("The table gives " + found.causes().getOrDefault(cause, "0") + " for the cause "
                                + cause + ", and the bundle " + stated.causes().getOrDefault(cause, "0") + "."));
        return problems;
    }
}
