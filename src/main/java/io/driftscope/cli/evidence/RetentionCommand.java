package io.driftscope.cli.evidence;

import io.driftscope.analysis.Assessed;
import io.driftscope.cli.TableCommand;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.EngineTypeNames;
import io.driftscope.cli.option.OutputOptions;
import io.driftscope.cli.option.QuestionOptions;
import io.driftscope.cli.option.ZoneOption;
import io.driftscope.cli.output.Document;
import io.driftscope.cli.output.DocumentWriter;
import io.driftscope.compute.Cost;
import io.driftscope.report.Json;
import io.driftscope.report.page.Block;
import io.driftscope.report.page.Page;
import io.driftscope.report.retention.Remedies;
import io.driftscope.report.retention.RetentionReview;
import io.driftscope.services.Services;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import io.driftscope.task.UserException;
import io.driftscope.timeline.References;
import io.driftscope.timeline.TypedDuration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "retention",
        description =
                "Show when each snapshot can expire and what protects it, and print SQL to keep one or go back to it.",
        footer = {
            QuestionOptions.REF_HELP,
            "%nExamples:",
            "  driftscope retention lake/analytics/orders",
            "  driftscope retention lake/analytics/orders --tag 13:10 --keep '7 years'",
            "  driftscope retention lake/analytics/orders --roll-back main~1 --engine trino"
        })
public final class RetentionCommand extends TableCommand implements Runnable {
    @Option(
            names = "--tag",
            paramLabel = "REF",
            description = "Print the SQL that tags this snapshot; repeat for more.")
    private List<String> tagged = new ArrayList<>();

    @Option(
            names = "--keep",
            paramLabel = "LENGTH",
            description =
                    "With --tag: how long from now, as in '18 months'. Default: the longest declared window, else 90 days.")
    private @Nullable String keep;

    @Option(
            names = "--roll-back",
            paramLabel = "REF",
            description = "Print the SQL that makes this snapshot current again.")
    private @Nullable String rollBack;

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            completionCandidates = EngineTypeNames.class,
            description =
                    "The engine to print SQL for: a configured one, or one of ${COMPLETION-CANDIDATES}. Default: the canonical one, else spark.")
    private @Nullable String engine;

    @Mixin
    private ZoneOption zone;

    @Mixin
    private OutputOptions output;

    public RetentionCommand(Services services, Terminal terminal) {
        super(services, terminal);
    }

    @Override
    public void run() {
        if (keep != null && tagged.isEmpty()) {
            throw new UserException("--keep needs --tag.", "");
        }
        OpenTable opened = services.tables().open(table);
        RetentionReview review = new RetentionReview(
                opened,
                services.settings().load(),
                Optional.ofNullable(engine),
                services.clock().instant(),
                zone.zone());
        Duration length = keep == null
                ? review.longestNeed()
                : TypedDuration.parse(keep)
                        .orElseThrow(() -> new UserException(
                                "--keep " + keep + " is no length of time.", "Write it like '90 days' or '7 years'."));
        List<Remedies.Remedy> remedies = Stream.concat(
                        tagged.stream().map(ref -> review.remedies().tag(snapshot(opened, ref), length)),
                        Stream.ofNullable(rollBack).map(ref -> review.remedies().rollBack(snapshot(opened, ref))))
                .toList();
        List<String> statements =
                remedies.stream().map(Remedies.Remedy::sql).distinct().toList();
        List<String> caveats = remedies.stream()
                .flatMap(remedy -> remedy.caveats().stream())
                .distinct()
                .toList();
        Assessed<?> assessed =
                new Assessed<>(review, services.analysis().assess(List.of(opened)), new Cost(0, 0, 0, 0));
        Json.Content fields = Document.withVerdict(assessed, json -> {
            review.write(json);
            Json.writeStrings(json, "sql", statements);
            Json.writeStrings(json, "caveats", caveats);
        });
        Consumer<DocumentWriter> sql = writer -> {
            statements.forEach(statement -> writer.verbatim(statement + "\n"));
            caveats.forEach(writer::warn);
        };
        List<Block> blocks = new ArrayList<>(review.overview());
        blocks.add(new Block.Table(review.snapshots()));
        blocks.add(Block.note(review.caveat()));
        Page overview = new Page("Retention of " + opened.name(), "Times are in " + zone.zone() + ".", blocks);
        output.format()
                .print(
                        remedies.isEmpty()
                                ? Document.of(
                                        fields, page -> page.page(overview), data -> data.grid(review.snapshots()))
                                : Document.of(fields, sql::accept, sql::accept),
                        terminal);
    }

    private Version snapshot(OpenTable opened, String ref) {
        Version version = new References(opened, zone.zone()).resolve(ref);
        if (version.snapshot().isEmpty()) {
            throw new UserException("\"" + ref + "\" is no snapshot.", "Name one by its id, a tag or a time.");
        }
        return version;
    }
}
