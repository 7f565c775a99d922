package io.driftscope.cli;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.OpenTable;
import io.driftscope.question.Question;
import io.driftscope.task.UserException;
import io.driftscope.workspace.Destination;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that make up a question. */
final class QuestionOptions {
    static final String TABLE_HELP =
            "A table's folder, a metadata file, the URI of either, or catalog.namespace.table.";
    static final String REF_HELP =
            "%nA REF is a snapshot id, a tag, a branch, a time (2026-04-24 13:10), REF~N for the Nth"
                    + " ancestor, or \"empty\" for the state before any row.";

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

    @Option(
            names = "--time",
            paramLabel = "COLUMN",
            description =
                    "When a row's event happened: for late rows, periods and history tables. Default: the saved one, else inferred.")
    private @Nullable String time;

    @Mixin
    private ZoneOption zone = new ZoneOption();

    ZoneOption zone() {
        return zone;
    }

    VersionOptions versions() {
        return versions;
    }

    Question question() {
        return new Question(metrics, dimensions, filters, zone.zone());
    }

    Comparison comparison(OpenTable table) {
        return joined(versions.comparison(table, zone.zone()));
    }

    Comparison joined(Comparison comparison) {
        return joins.apply(comparison, List.of(), eventTime(), zone.zone());
    }

    Optional<String> eventTime() {
        return Optional.ofNullable(time);
    }

    boolean hasTerms() {
        return !metrics.isEmpty() || !dimensions.isEmpty() || !filters.isEmpty();
    }

    boolean hasVersions() {
        return versions.areGiven();
    }

    Destination destination(String table) {
        if (versions.toTable().isPresent()) {
            throw new UserException(
                    "--to-table cannot open the window.",
                    "Open the first table, and choose \"Compare with another table\" there.");
        }
        return new Destination(
                table,
                versions.from(),
                versions.to(),
                hasTerms() ? Optional.of(question()) : Optional.empty(),
                zone.given());
    }
}
