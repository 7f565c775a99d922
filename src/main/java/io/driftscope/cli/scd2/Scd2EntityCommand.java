package io.driftscope.cli.scd2;

import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.analysis.Scd2Analysis;
import io.driftscope.cli.Terminal;
import io.driftscope.cli.option.SourceOptions;
import io.driftscope.cli.output.Document;
import io.driftscope.compute.TableSession;
import io.driftscope.report.Grid;
import io.driftscope.report.scd2.Scd2Grids;
import io.driftscope.report.scd2.Scd2Json;
import io.driftscope.scd2.Entities;
import io.driftscope.scd2.Entity;
import io.driftscope.scd2.EntityKey;
import io.driftscope.scd2.SourceTable;
import io.driftscope.services.Services;
import io.driftscope.task.Plural;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "entity",
        description = "Show one entity's versions, with what changed at each step, and its gaps and faults.",
        footer = {"%nExample:", "  driftscope scd2 entity lake/snapshots/customers_snapshot 1042 --key customer_id"})
final class Scd2EntityCommand extends Scd2Subcommand {
    @Parameters(
            index = "1",
            paramLabel = "VALUE",
            description = "The key's value; for a composite key, its values with commas between them.")
    private String value;

    @Mixin
    private SourceOptions source;

    Scd2EntityCommand(Services services, Terminal terminal) {
        super(services, terminal, Key.REQUIRED);
    }

    @Override
    Optional<SourceOptions> source() {
        return Optional.of(source);
    }

    @Override
    int run(Scd2Analysis analysis, KnownScd2Table history) {
        TableSession session = analysis.session();
        List<String> key = history.table().key();
        noteSource(analysis);
        Optional<SourceTable> from = analysis.source();
        Entity entity = terminal.withProgress(progress ->
                new Entities(session, history.table()).find(EntityKey.parse(value, key), from, zone(), progress));
        Grid versions = Scd2Grids.entity(entity, moments());
        print(Document.of(
                analysis.assess(entity, entity.cost()),
                json -> new Scd2Json(json).entity(entity),
                page -> {
                    page.say(String.join(", ", key) + " = " + entity.key() + ": "
                            + Plural.of(entity.versionCount(), "version")
                            + (entity.inSource().filter(List::isEmpty).isPresent()
                                    ? ", and no row in the source"
                                    : ""));
                    page.grid(versions);
                    page.noteIfCut(entity.versions().size(), entity.versionCount(), "version");
                },
                data -> {
                    data.grid(versions);
                    data.noteIfCut(entity.versions().size(), entity.versionCount(), "version");
                }));
        return DONE;
    }
}
