package io.driftscope.ui.scd2;

import io.driftscope.catalog.HistorySetup;
import io.driftscope.catalog.TableLocator;
import io.driftscope.catalog.Version;
import io.driftscope.dbt.DbtTable;
import io.driftscope.diff.TableSession;
import io.driftscope.evidence.scd2.KnownHistory;
import io.driftscope.explain.Authors;
import io.driftscope.scd2.Entities;
import io.driftscope.scd2.HistoryTable;
import io.driftscope.scd2.SourceTable;
import io.driftscope.task.Progress;
import io.driftscope.workspace.HistorySettings;
import io.driftscope.workspace.Neighbours;
import io.driftscope.workspace.Settings;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;

/**
 * The open table as a history of entities.
 *
 * @param source as it stood at the history table's last run, so that what has changed since is no fault
 * @param isKeyGuessed whether the rows suggested the key
 */
public record Inspected(TableSession session, KnownHistory known, Optional<SourceTable> source, boolean isKeyGuessed) {
    HistoryTable history() {
        return known.table();
    }

    /** Empty for any other table. The source is the saved one, or else the one table that dbt's snapshot reads. */
    static Optional<Inspected> of(
            TableSession session, Authors authors, Settings settings, TableLocator tables, Progress progress) {
        Version head = KnownHistory.head(session.table());
        if (HistoryTable.recognise(head, HistorySettings.of(settings, session.table()), authors.dbt())
                .isEmpty()) {
            return Optional.empty();
        }
        KnownHistory given = KnownHistory.of(head, HistorySetup.NONE, settings, authors);
        boolean guessed = given.table().key().isEmpty() && session.remote().isEmpty();
        KnownHistory known = guessed
                ? KnownHistory.of(
                        head,
                        HistorySetup.NONE.withKey(new Entities(session, given.table()).suggestKey(progress)),
                        settings,
                        authors)
                : given;
        Optional<SourceTable> source = known.source(tables::open, Optional.empty(), ZoneOffset.UTC)
                .or(() -> known.table()
                        .dbt()
                        .map(DbtTable::inputs)
                        .filter(inputs -> inputs.size() == 1)
                        .flatMap(inputs -> inputs.get(0).relation())
                        .flatMap(name -> new Neighbours(session.table(), tables::open).find(name.parts()))
                        .map(table -> new SourceTable(KnownHistory.head(table), Map.of())
                                .at(Optional.empty(), known.table(), ZoneOffset.UTC)));
        return Optional.of(new Inspected(session, known, source, guessed));
    }
}
