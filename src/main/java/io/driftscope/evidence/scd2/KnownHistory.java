package io.driftscope.evidence.scd2;

import io.driftscope.catalog.HistorySetup;
import io.driftscope.catalog.OpenTable;
import io.driftscope.catalog.Version;
import io.driftscope.explain.Authors;
import io.driftscope.scd2.HistoryTable;
import io.driftscope.scd2.SourceTable;
import io.driftscope.task.Progress;
import io.driftscope.timeline.Timeline;
import io.driftscope.workspace.HistorySettings;
import io.driftscope.workspace.Settings;
import io.driftscope.workspace.TableSettings;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A history table as the user, the settings and dbt's artifacts together describe it. */
public record KnownHistory(HistoryTable table, HistorySetup setup, Authors authors) {
    /** What is given comes before the settings. */
    public static KnownHistory of(Version version, HistorySetup given, Settings settings, Authors authors) {
        HistorySetup setup = given.or(HistorySettings.of(settings, version.table()));
        return new KnownHistory(HistoryTable.of(version, setup, authors.dbt()), setup, authors);
    }

    /** With the dbt artifacts that are saved for the table, or that lie beside it. */
    public static KnownHistory find(Version version, HistorySetup given, Settings settings, Progress progress) {
        return of(
                version,
                given,
                settings,
                Authors.find(
                        new Timeline(version.table()),
                        settings.table(version.table()).get(TableSettings.DBT).orElse(List.of()),
                        progress));
    }

    /** Main's snapshot, or the empty table before the first. */
    public static Version head(OpenTable table) {
        return Optional.ofNullable(table.metadata().currentSnapshot())
                .map(table::at)
                .orElseGet(table::empty);
    }

    /** The source, if one is named: at the given snapshot, or else as the table's last run saw it. */
    public Optional<SourceTable> source(Function<String, OpenTable> tables, Optional<String> at, ZoneId zone) {
        return setup.source()
                .map(reference ->
                        new SourceTable(head(tables.apply(reference)), setup.sourceNames()).at(at, table, zone));
    }
}
