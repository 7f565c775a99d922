package io.driftscope.cli.option;

import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.analysis.RowOptions;
import io.driftscope.analysis.kpi.Kpi;
import io.driftscope.cli.Cli;
import io.driftscope.compute.changes.Matching;
import io.driftscope.question.Question;
import io.driftscope.settings.Settings;
import io.driftscope.store.Destination;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that make up a question. */
public final class QuestionOptions {
    public static final String TABLE_HELP =
            "A table's folder, a metadata file, the URI of either, or catalog.namespace.table.";
    public static final String REF_HELP =
            "%nA REF is a snapshot id, a tag, a branch, a time (2026-04-24 13:10), REF~N for the Nth"
                    + " snapshot before it, or \"empty\" for the state before any row.";

    @Mixin
    private VersionOptions versions = new VersionOptions();

    @Option(names = "--metric", paramLabel = "SQL", description = "An aggregate; repeat for more. Default: count(*).")
    private List<String> metrics = new ArrayList<>();

    @Option(
            names = "--by",
            paramLabel = "COLUMN_OR_SQL",
            description = "A dimension: a column's name, unquoted, or an expression; repeat for more.")
    private List<String> dimensions = new ArrayList<>();

    @Option(names = "--where", paramLabel = "SQL", description = "A condition on rows; if repeated, all must hold.")
    private List<String> filters = new ArrayList<>();

    @Mixin
    private JoinOptions joins = new JoinOptions();

    @Mixin
    private KpiOptions kpi = new KpiOptions();

    @Spec(Spec.Target.MIXEE)
    private CommandLine.Model.CommandSpec command;

    @Option(
            names = "--time",
            paramLabel = "COLUMN",
            description =
                    "When a row's event happened: for late rows, periods and history tables. Default: the saved one, else inferred.")
    private @Nullable String time;

    @Mixin
    private ZoneOption zone = new ZoneOption();

    public ZoneOption zone() {
        return zone;
    }

    public VersionOptions versions() {
        return versions;
    }

    public Question question(Comparison comparison) {
        return kpi.apply(
                new Question(metrics, dimensions, filters, zone.zone()),
                !metrics.isEmpty(),
                comparison,
                eventTime(),
                this::settings);
    }

    private Settings settings() {
        return ((Cli) command.commandLine().getCommandSpec().root().userObject())
                .services()
                .settings()
                .load();
    }

    public boolean hasDimensions() {
        return !dimensions.isEmpty();
    }

    public Comparison comparison(OpenTable table) {
        return joined(versions.comparison(table, zone.zone()));
    }

    /** For a command that reads B alone. */
    public Comparison atB(OpenTable table) {
        return joined(versions.withoutDefaultA(table, zone.zone()));
    }

    public Comparison joined(Comparison comparison) {
        Optional<Kpi> saved = kpi.saved(comparison.b().table(), this::settings);
        return joins.apply(
                comparison,
                saved.map(Kpi::joins).orElse(List.of()),
                eventTime().or(() -> saved.flatMap(Kpi::eventTime)),
                zone.zone());
    }

    public Optional<String> eventTime() {
        return Optional.ofNullable(time);
    }

    public boolean hasTerms() {
        return !metrics.isEmpty() || !dimensions.isEmpty() || !filters.isEmpty() || kpi.areGiven();
    }

    public boolean hasVersions() {
        return versions.areGiven();
    }

    /** Without a question, the window remembers or guesses one. */
    public Destination destination(String table, Optional<Comparison> comparison, Matching matching) {
        return new Destination(
                table,
                versions.from(),
                versions.to(),
                comparison.filter(asked -> hasTerms()).map(this::question),
                zone.given(),
                comparison
                        .filter(asked -> asked.hasLookups() || asked.isAcrossTables() || asked.isByValidity())
                        .map(asked -> AnalysisSpec.of(asked, question(asked), matching, eventTime())),
                new RowOptions(matching, eventTime()));
    }
}
