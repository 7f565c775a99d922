package io.driftscope.cli;

import io.driftscope.catalog.HistorySetup;
import io.driftscope.diff.TableSession;
import io.driftscope.evidence.scd2.HistoryFields;
import io.driftscope.evidence.scd2.HistoryGrids;
import io.driftscope.evidence.scd2.KnownHistory;
import io.driftscope.scd2.Entities;
import io.driftscope.scd2.Entity;
import io.driftscope.scd2.EntityKey;
import io.driftscope.scd2.SourceTable;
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
        super(services, terminal);
    }

    @Override
    HistorySetup setup() {
        return source.setup();
    }

    @Override
    int run(TableSession session, KnownHistory history, Report report) {
        List<String> key = history.table().key();
        Optional<SourceTable> from = openWithNote(source, history);
        Entity entity = terminal.withProgress(progress ->
                new Entities(session, history.table()).find(EntityKey.parse(value, key), from, zone(), progress));
        if (report.isJson()) {
            report.json(assess(history), entity.cost(), json -> new HistoryFields(json).entity(entity));
            return DONE;
        }
        report.say(String.join(", ", key) + " = " + entity.key() + ": " + Plural.of(entity.versionCount(), "version")
                + (entity.inSource().filter(List::isEmpty).isPresent() ? ", and no row in the source" : ""));
        report.grid(HistoryGrids.entity(entity, moments()));
        sayIfCut(report, terminal, entity.versions().size(), entity.versionCount(), "version");
        report.end(assess(history), entity.cost());
        return DONE;
    }
}
