package io.driftscope.analysis;

import io.driftscope.compute.Cost;
import io.driftscope.compute.TableSession;
import io.driftscope.scd2.Migration;
import io.driftscope.scd2.MigrationCheck;
import io.driftscope.scd2.Scd2Table;
import io.driftscope.scd2.SourceTable;
import io.driftscope.scd2.audit.Audit;
import io.driftscope.scd2.audit.Auditor;
import io.driftscope.settings.EngineSettings;
import io.driftscope.settings.Settings;
import io.driftscope.table.Comparison;
import io.driftscope.task.Progress;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Policy;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The use cases about a history (SCD-2) table. */
public record Scd2Analysis(TableSession session, Scd2Table history, Optional<SourceTable> source, Settings settings) {
    /** Of the table and its source. */
    public Policy policy() {
        return EngineSettings.policy(settings, read());
    }

    /** The verdict on a result that was read from the table, and perhaps its source. */
    public <T> Assessed<T> assess(T result, Cost cost) {
        return new Assessed<>(result, Assessment.of(history.table()).under(policy()), cost);
    }

    /** Runs the audit that {@code work} describes, and gives it its verdict. */
    public Assessed<Audit> audit(Function<Auditor, Audit> work) {
        Audit audit = work.apply(new Auditor(session, history, source));
        return new Assessed<>(
                audit, Assessment.ofRows(read(), audit.facts(), List.of(), 0).under(policy()), audit.cost());
    }

    /** Compares an older history table with this one, which replaces it, and lists the first differences. */
    public Assessed<Migration> compareWith(Scd2Table old, MigrationCheck.Rules rules, int listed, Progress progress) {
        Migration migration = new MigrationCheck(old, history, rules).compare(session, listed, progress);
        return new Assessed<>(
                migration, AnalysisService.assess(settings, List.of(history.table(), old.table())), migration.cost());
    }

    private Comparison read() {
        return new Comparison(source.map(SourceTable::version).orElse(history.version()), history.version());
    }
}
