package io.driftscope.cli.option;

import io.driftscope.analysis.KnownScd2Table;
import io.driftscope.cli.Cli;
import io.driftscope.cli.Services;
import io.driftscope.scan.schema.ColumnMatch;
import io.driftscope.scd2.Scd2Table;
import io.driftscope.scd2.ValiditySeries;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Scd2Setup;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.timeline.References;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.SnapshotRef;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that pick A and B. */
public final class VersionOptions {
    @Option(
            names = "--from",
            paramLabel = "REF",
            description = "Version A. Default: the state before the run of --to, or with --to-table, main.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "REF", description = "Version B. Default: main.")
    private @Nullable String to;

    @Option(
            names = "--to-table",
            paramLabel = "TABLE",
            description = "Take B from this table instead. Columns are matched by name.")
    private @Nullable String toTable;

    @Option(
            names = "--map",
            paramLabel = "A_COLUMN=B_COLUMN",
            description = "With --to-table: a column that the two tables call differently; repeat for more.")
    private List<String> mapped = new ArrayList<>();

    @Option(
            names = "--validity",
            description = "For a history (SCD-2) table: --from and --to are instants of validity, and no snapshots.")
    private boolean validity;

    @Spec
    private CommandLine.Model.CommandSpec command;

    public Comparison comparison(OpenTable table, ZoneId zone) {
        return comparison(table, zone, from());
    }

    /** For a command that reads B alone, and so works although the state before it has expired. */
    Comparison withoutDefaultA(OpenTable table, ZoneId zone) {
        return comparison(table, zone, from().or(() -> Optional.of(to().orElse(SnapshotRef.MAIN_BRANCH))));
    }

    private Comparison comparison(OpenTable table, ZoneId zone, Optional<String> inSameTable) {
        if (validity) {
            return instants(
                    KnownScd2Table.find(
                                    KnownScd2Table.head(table),
                                    Scd2Setup.NONE,
                                    services().settings().load(),
                                    Progress.silent())
                            .table(),
                    zone);
        }
        References references = new References(table, zone);
        if (toTable == null) {
            if (!mapped.isEmpty()) {
                throw new UserException(
                        "--map needs --to-table.", "Within one table, renamed columns are followed by themselves.");
            }
            return references.compare(inSameTable, to());
        }
        Map<String, String> mapping = mapping(mapped);
        OpenTable other = services().tables().open(toTable);
        Comparison comparison = new Comparison(
                references.resolve(from().orElse(SnapshotRef.MAIN_BRANCH)),
                new References(other, zone).resolve(to().orElse(SnapshotRef.MAIN_BRANCH)),
                mapping);
        ColumnMatch.of(comparison);
        return comparison;
    }

    /** A history table at two instants of validity. */
    public Comparison instants(Scd2Table history, ZoneId zone) {
        if (toTable != null || !mapped.isEmpty()) {
            throw new UserException(
                    "Instants of validity are compared within one table.",
                    "For two history tables, use \"driftscope scd2 compare\".");
        }
        ValiditySeries.Span span =
                PeriodOptions.span(from(), to(), zone, services().clock().instant());
        return history.between(span.first(), span.last());
    }

    /** A's name for each column of B, from pairs written as A_COLUMN=B_COLUMN. */
    public static Map<String, String> mapping(List<String> pairs) {
        Map<String, String> mapping = new LinkedHashMap<>();
        for (String pair : pairs) {
            String[] names = pair.split("=", 2);
            if (names.length != 2 || mapping.put(names[1].strip(), names[0].strip()) != null) {
                throw new UserException(
                        "Cannot use --map " + pair + ".", "Write it as A_COLUMN=B_COLUMN, and map each column once.");
            }
        }
        return mapping;
    }

    private Services services() {
        return ((Cli) command.commandLine().getCommandSpec().root().userObject()).services();
    }

    boolean isByValidity() {
        return validity;
    }

    Optional<String> from() {
        return Optional.ofNullable(from);
    }

    Optional<String> to() {
        return Optional.ofNullable(to);
    }

    Optional<String> toTable() {
        return Optional.ofNullable(toTable);
    }

    boolean areGiven() {
        return from != null || to != null || toTable != null || validity;
    }
}
