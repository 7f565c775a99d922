package io.driftscope.bundle;

import static java.util.stream.Collectors.joining;

import io.driftscope.bundle.redaction.Disclosure;
import io.driftscope.bundle.redaction.FreeText;
import io.driftscope.bundle.redaction.ResultRedaction;
import io.driftscope.bundle.redaction.TextRedactor;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Measure;
import io.driftscope.explain.Explanation;
import io.driftscope.explain.Split;
import io.driftscope.explain.blame.Author;
import io.driftscope.explain.history.HistoryReport;
import io.driftscope.question.Question;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Grid.Cell;
import io.driftscope.report.Grid.Column;
import io.driftscope.report.Moments;
import io.driftscope.report.RowGrids;
import io.driftscope.report.VerificationText;
import io.driftscope.report.explain.Answer;
import io.driftscope.report.explain.ExplanationGrids;
import io.driftscope.report.explain.ExplanationPhrases;
import io.driftscope.report.findings.FindingsBlocks;
import io.driftscope.report.findings.FindingsText;
import io.driftscope.report.findings.ProofSql;
import io.driftscope.report.page.Block;
import io.driftscope.rows.SchemaDiff;
import io.driftscope.secrets.CredentialMask;
import io.driftscope.table.Comparison;
import io.driftscope.task.Plural;
import io.driftscope.timeline.Commit;
import io.driftscope.timeline.Route;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Flag;
import io.driftscope.verify.Verification;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells one comparison, for a reader who knows the business and not the table. */
public record ComparisonReport(BundleSection part, FreeText text, Explanation explanation) {
    private static final int COMMITS_SHOWN = 40;
    private static final int COLUMNS_SHOWN = 9;
    private static final int ROWS_SHOWN = 30;
    private static final int LONGEST_CELL = 60;

    static ComparisonReport of(BundleSection part, Disclosure disclosure, FreeText text) {
        return new ComparisonReport(
                part,
                text,
                new ResultRedaction(part.redaction(), disclosure)
                        .of(part.explanation(), text::author, part.authors().notes()));
    }

    private ZoneId zone() {
        return part.question().question().zone();
    }

    Block.Lead lead() {
        return part.deltas().lead(Answer.of(explanation()).text());
    }

    Block verdict() {
        Assessment assessment = part.assessment();
        String outcome = part.publishedVerification()
                .map(Verification::summary)
                .or(() -> assessment
                        .verification()
                        .map(found -> found.witness().label()
                                + (found.agrees() ? " gave the same figures." : " gave other figures.")))
                .map(text ->
                        text + assessment.caveat().map(caveat -> " " + caveat).orElse(""))
                .orElse("No second engine has checked these figures.");
        String reasons =
                assessment.reasons().stream().map(flag -> " " + flag.message()).collect(joining());
        return switch (assessment.verdict()) {
            case VERIFIED -> new Block.Text(Block.Tone.GOOD, "Verified.", outcome);
            case ENGINES_DISAGREE -> new Block.Text(Block.Tone.BAD, "Engines disagree.", outcome + reasons);
            case NEEDS_VERIFICATION ->
                new Block.Text(Block.Tone.WARNING, "Not verified, and needs verification.", outcome + reasons);
            case LOCAL ->
                new Block.Text(
                        Block.Tone.WARNING,
                        "Local result, not verified.",
                        "Driftscope computed it from the table's files, and knows of no reason why another engine would differ. "
                                + outcome);
        };
    }

    Block sides() {
        Comparison comparison = part.comparison();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "Table",
                Sides.address(
                        comparison.isAcrossTables()
                                ? comparison.a().table().fullName() + " (A) and "
                                        + comparison.b().table().fullName() + " (B)"
                                : comparison.b().table().fullName()));
        facts.put("Before (A)", Sides.describe(comparison.a(), zone()));
        facts.put("After (B)", Sides.describe(comparison.b(), zone()));
        List<String> filters = Stream.concat(
                        part.question().question().filters().stream(),
                        Collections.nCopies(part.redaction().withheldFilters(), TextRedactor.MARK).stream())
                .toList();
        if (!filters.isEmpty()) {
            facts.put("Only rows where", String.join("; and ", filters));
        }
        return new Block.Facts(facts);
    }

    FindingsBlocks findings() {
        return new FindingsBlocks(FindingsText.of(explanation()));
    }

    Grid contributions() {
        return new ExplanationGrids(explanation()).contributions();
    }

    Grid commits() {
        Moments moments = new Moments(zone());
        Measure measure = explanation().measure();
        List<Optional<Change>> effects = part.history()
                .map(history -> history.points().stream()
                        .skip((long) history.points().size() - part.commits().size())
                        .map(HistoryReport.Point::change)
                        .toList())
                .orElse(List.of());
        return new Grid(
                List.of(
                        Column.text("committed"),
                        Column.text("snapshot"),
                        Column.text("operation"),
                        Column.text("written by"),
                        Column.number("effect")),
                IntStream.range(
                                0,
                                Math.min(
                                        BundleCollector.MAX_COMMITS,
                                        part.commits().size()))
                        .mapToObj(i -> {
                            Route.Step step = part.commits().get(i);
                            Commit commit = step.commit();
                            return List.of(
                                    new Cell(commit.time().toString(), moments.exact(commit.time())),
                                    Cell.of(Long.toString(commit.id())),
                                    Cell.of(step.run().operation()
                                            + (step.undone() ? " (undone)" : "")
                                            + (step.spansGap() ? " (after expired commits)" : "")),
                                    Cell.of(text.author(part.authors().of(step)).name()),
                                    (effects.isEmpty() ? Optional.<Change>empty() : effects.get(i))
                                            .map(change -> new Cell(change.delta(), Figures.delta(change, measure)))
                                            .orElse(Cell.BLANK));
                        })
                        .toList());
    }

    /** All that follows the answer and its verdict. */
    List<Block> details() {
        List<Block> blocks = new ArrayList<>(
                findings().full(finding -> Optional.of(new ProofSql(ProofSql.local(finding), Optional.empty()))));
        causes(blocks);
        groups(blocks);
        writers(blocks);
        verification(blocks);
        List<SchemaDiff.Line> schema = SchemaDiff.of(part.comparison()).changes();
        blocks.add(Block.heading("Schema changes"));
        blocks.add(
                schema.isEmpty()
                        ? Block.text("None: A and B have the same columns.")
                        : new Block.Table(RowGrids.schema(schema)));
        part.rows().filter(rows -> rows.changed() > 0).ifPresent(rows -> {
            blocks.add(Block.heading("A sample of the changed rows"));
            blocks.addAll(listing(
                    rows.rows(),
                    true,
                    Plural.of(rows.changed(), "row") + " changed. These are a few of each cause; " + part.folder() + "/"
                            + BundleManifest.CHANGES + " holds "
                            + (rows.held() < rows.changed() ? "the first " + Figures.count(rows.held()) : "them all")
                            + "."));
        });
        ExplanationPhrases wording = new ExplanationPhrases(explanation());
        blocks.add(Block.heading("What this rests on"));
        blocks.add(Block.note("Rows were matched by this key: " + wording.key() + ". Event time: " + wording.eventTime()
                + "."
                + (explanation().basis().ignored().isEmpty()
                        ? ""
                        : " Ignored: " + String.join(", ", explanation().basis().ignored()) + ".")));
        Stream.concat(
                        explanation().notes().stream(),
                        part.assessment().notices().stream().map(Flag::message))
                .map(Block::note)
                .forEach(blocks::add);
        return blocks;
    }

    private void causes(List<Block> blocks) {
        ExplanationPhrases wording = new ExplanationPhrases(explanation());
        for (Split split : explanation().splits()) {
            if (split.overall().entries().isEmpty()) {
                continue;
            }
            blocks.add(Block.heading(
                    split.role() == Split.Role.METRIC
                            ? "From A to B, by cause"
                            : "By cause: " + ExplanationPhrases.title(split)));
            blocks.add(new Block.Chart(Charts.waterfall(split)));
            blocks.add(new Block.Table(new Grid(
                    List.of(
                            Column.text("cause"),
                            Column.text("meaning"),
                            Column.number("rows"),
                            Column.number("effect")),
                    split.overall().entries().stream()
                            .map(entry -> List.of(
                                    Cell.of(entry.cause().id()),
                                    Cell.of(entry.cause().meaning()),
                                    RowGrids.count(entry.rows()),
                                    Cell.of(ExplanationPhrases.signed(entry.amount(), split.measure()))))
                            .toList())));
        }
        wording.mixAndRate().map(Block::text).ifPresent(blocks::add);
        part.history()
                .flatMap(history -> Charts.history(history, part.commits().size(), new Moments(zone())))
                .ifPresent(chart -> {
                    blocks.add(Block.heading("The figure after each commit"));
                    blocks.add(new Block.Chart(chart));
                });
        if (!explanation().contributions().isEmpty()) {
            blocks.add(Block.heading("Where the change sits"));
            blocks.add(new Block.Table(contributions()));
        }
    }

    private void groups(List<Block> blocks) {
        Deltas deltas = part.deltas();
        for (int metric = 0; metric < deltas.metrics().size(); metric++) {
            if (!isTabled(deltas, metric)) {
                continue;
            }
            blocks.add(Block.heading(deltas.metrics().get(metric).label()
                    + (deltas.by().isEmpty() ? "" : " by " + String.join(", ", deltas.by()))));
            Charts.groups(deltas, metric).map(Block.Chart::new).ifPresent(blocks::add);
            blocks.add(new Block.Table(deltas.forPeople(metric)));
            if (deltas.groups().size() > Deltas.GROUPS_SHOWN) {
                blocks.add(Block.note("These are the " + Deltas.GROUPS_SHOWN + " largest changes of "
                        + Plural.of(deltas.groups().size(), "group") + "; " + part.folder() + "/"
                        + BundleManifest.DELTAS
                        + " lists them all."));
            }
        }
    }

    /** A table of the leading metric's total alone would repeat the headline. */
    public static boolean isTabled(Deltas deltas, int metric) {
        return !deltas.by().isEmpty() || metric != deltas.explained();
    }

    private void writers(List<Block> blocks) {
        if (part.commits().isEmpty()) {
            return;
        }
        Grid commits = commits();
        blocks.add(Block.heading("The commits between A and B"));
        blocks.add(new Block.Table(new Grid(
                commits.columns(), commits.rows().stream().limit(COMMITS_SHOWN).toList())));
        if (commits.rows().size() > COMMITS_SHOWN) {
            blocks.add(Block.note("These are the first " + COMMITS_SHOWN + " of "
                    + Figures.count(part.commits().size()) + "; " + part.folder() + "/commits.csv goes on."));
        }
        for (Author author : part.explanation().authors()) {
            blocks.add(new Block.Text(
                    Block.Tone.PLAIN,
                    "The commit " + new ExplanationPhrases(explanation()).atBy(text.author(author)),
                    "(snapshot " + author.commit().id() + ")"));
            Map<String, String> facts = text.facts(author);
            if (!facts.isEmpty()) {
                blocks.add(new Block.Facts(facts));
            }
            // A model's code may hold literals that are no whole value.
            if (part.redaction().names().isEmpty()) {
                text.code(author).map(Block.Code::new).ifPresent(blocks::add);
            }
        }
        part.explanation()
                .dbt()
                .map(text::facts)
                .filter(facts -> !facts.isEmpty())
                .ifPresent(facts -> {
                    blocks.add(new Block.Text(Block.Tone.PLAIN, "The table in dbt", ""));
                    blocks.add(new Block.Facts(facts));
                });
    }

    private void verification(List<Block> blocks) {
        part.publishedVerification().ifPresent(found -> {
            blocks.add(Block.heading("Verification"));
            blocks.add(Block.text(found.summary() + " " + found.tolerance()));
            if (!found.differences().isEmpty()) {
                blocks.addAll(listing(
                        VerificationText.differences(found),
                        false,
                        part.folder() + "/verification.json lists the differences."));
            }
            Stream.concat(found.reasons().stream().map(Verification.Reason::message), found.notes().stream())
                    .map(CredentialMask::inAddresses)
                    .map(Block::text)
                    .forEach(blocks::add);
            blocks.add(Block.note(VerificationText.provenance(found, zone())));
        });
    }

    /** As much of a grid as fits on paper. Of changed rows, the key and the question's columns are kept first. */
    List<Block> listing(Grid grid, boolean isChanges, String caption) {
        Question question = part.question().question();
        String terms = Stream.of(
                        part.question().options().matching().key(),
                        question.metrics(),
                        question.dimensions(),
                        question.filters(),
                        explanation().contributions().stream()
                                .flatMap(finding -> finding.place().filters().stream())
                                .toList())
                .flatMap(List::stream)
                .collect(joining(" "));
        List<Integer> kept = IntStream.range(0, grid.columns().size())
                .boxed()
                .sorted(Comparator.comparing(i -> isChanges
                        && i >= 2
                        && !terms.contains(grid.columns().get(i).title())))
                .limit(COLUMNS_SHOWN)
                .sorted()
                .toList();
        Grid cut = new Grid(
                kept.stream().map(grid.columns()::get).toList(),
                grid.rows().stream()
                        .limit(ROWS_SHOWN)
                        .map(row -> kept.stream()
                                .map(row::get)
                                .map(cell -> Cell.of(Figures.shortened(cell.shown(), LONGEST_CELL)))
                                .toList())
                        .toList());
        return List.of(
                new Block.Table(cut),
                Block.note(caption
                        + (cut.rows().size() < grid.rows().size()
                                ? " The first " + ROWS_SHOWN + " lines are shown."
                                : "")
                        + (kept.size() < grid.columns().size()
                                ? " " + kept.size() + " of "
                                        + Plural.of(grid.columns().size(), "column") + " are shown."
                                : "")));
    }
}
