package io.driftscope.evidence.check;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.HistorySetup;
import io.driftscope.catalog.OpenTable;
import io.driftscope.diff.TableSession;
import io.driftscope.duckdb.TimeZones;
import io.driftscope.evidence.Json;
import io.driftscope.evidence.Moments;
import io.driftscope.evidence.Sources;
import io.driftscope.evidence.page.Block;
import io.driftscope.evidence.scd2.HistoryFields;
import io.driftscope.evidence.scd2.HistoryGrids;
import io.driftscope.evidence.scd2.KnownHistory;
import io.driftscope.scd2.Migration;
import io.driftscope.scd2.MigrationCheck;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.timeline.Instants;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Check;
import io.driftscope.workspace.EngineSettings;
import io.driftscope.workspace.HistorySettings;
import io.driftscope.workspace.YamlValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Compares a history table with its replacement, and fails where their versions differ. */
record MigrationEntry(
        String old,
        HistorySetup oldSetup,
        String replacement,
        HistorySetup setup,
        Map<String, String> names,
        Optional<String> since,
        Optional<MigrationCheck.Precision> precision,
        boolean merge)
        implements CheckKind.Check {
    private static final int VERSIONS_SHOWN = 10;

    /** Entries with {@code kind: scd2-compare}. */
    static final class Kind implements CheckKind {
        @Override
        public String id() {
            return "scd2-compare";
        }

        @Override
        public Set<String> keys() {
            return Set.of("table", "key", "history", "to_table", "to_history", "map", "since", "precision", "merge");
        }

        @Override
        public Check read(YamlValue entry, CheckFile file) {
            return new MigrationEntry(
                    file.table(entry.require("table").text()),
                    AuditCheck.described(entry, "history"),
                    file.table(entry.require("to_table").text()),
                    entry.find("to_history").map(HistorySettings::read).orElse(HistorySetup.NONE),
                    entry.find("map").map(HistorySettings::names).orElse(Map.of()),
                    entry.find("since").map(YamlValue::text),
                    entry.find("precision")
                            .map(unit -> unit.as(text -> MigrationCheck.Precision.valueOf(
                                    text.strip().toUpperCase(Locale.ROOT)))),
                    entry.find("merge").map(YamlValue::flag).orElse(false));
        }
    }

    @Override
    public Outcome run(Sources sources, Progress progress) {
        OpenTable before = sources.tables().apply(old);
        OpenTable after = sources.tables().apply(replacement);
        MigrationCheck check = new MigrationCheck(
                KnownHistory.find(KnownHistory.head(before), oldSetup, sources.settings(), progress)
                        .table(),
                KnownHistory.find(KnownHistory.head(after), setup, sources.settings(), progress)
                        .table(),
                new MigrationCheck.Rules(
                        names,
                        since.map(typed -> Instants.parse(typed, TimeZones.UTC, sources.now())),
                        precision,
                        merge));
        Migration migration;
        try (TableSession session = sources.sessions().open(after)) {
            migration = check.compare(session, VERSIONS_SHOWN, progress);
        }
        if (migration.agrees() && migration.shared() == 0) {
            throw new UserException(
                    "Neither table has a version" + (since.isPresent() ? " since " + since.get() : "")
                            + ", so nothing was compared.",
                    "");
        }
        Comparison read = new Comparison(
                migration.old().version(), migration.replacement().version());
        Assessment assessment = Assessment.of(before)
                .plus(Assessment.of(after).flags())
                .under(EngineSettings.policy(sources.settings(), List.of(after, before)));
        return new Outcome(
                migration.agrees(),
                HistoryGrids.sentence(migration) + " " + new ComparedRuns(TimeZones.UTC, sources.now()).compared(read),
                migration.agrees()
                        ? List.of()
                        : List.of(
                                new Block.Table(HistoryGrids.differences(migration, new Moments(TimeZones.UTC))),
                                Block.note("Up to " + VERSIONS_SHOWN + " versions are listed. "
                                        + HistoryGrids.scope(migration))),
                json -> {
                    json.writeStringField("table", before.fullName());
                    json.writeStringField("to_table", after.fullName());
                    ComparedRuns.write(json, "from", Optional.of(read.a()));
                    ComparedRuns.write(json, "to", Optional.of(read.b()));
                    json.writeObjectFieldStart("comparison");
                    new HistoryFields(json).migration(migration);
                    json.writeEndObject();
                    Json.writeFlagsAndCost(json, assessment, migration.cost());
                },
                Optional.empty());
    }
}
