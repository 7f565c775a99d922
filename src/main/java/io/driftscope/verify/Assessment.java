package io.driftscope.verify;

import static java.util.stream.Collectors.joining;

import io.driftscope.catalog.OpenTable;
import io.driftscope.diff.Facts;
import io.driftscope.diff.MetricDiff;
import io.driftscope.scan.SchemaChange;
import io.driftscope.task.Plural;
import io.driftscope.timeline.Lineage;
import io.driftscope.verify.Flag.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The flags of a result, each with a cause in that very question, and the verdict that follows from them. */
public record Assessment(List<Flag> flags) {
    public static Assessment of(MetricDiff diff) {
        Facts facts = diff.facts();
        List<Flag> flags = new ArrayList<>();
        if (!facts.floatingMetrics().isEmpty()) {
            flags.add(new Flag(
                    Code.FLOATING_POINT,
                    "Floating-point numbers are added up in " + String.join(" and ", facts.floatingMetrics())
                            + ". The last digits depend on the order of the rows, and so on the engine."));
        }
        if (!facts.schemaChanges().isEmpty()) {
            flags.add(new Flag(
                    Code.SCHEMA_CHANGED,
                    facts.schemaChanges().stream().map(Assessment::describe).collect(joining(" "))));
        }
        if (facts.nearlyMissedFiles() > 0) {
            flags.add(new Flag(
                    Code.DELETE_PATH_MISMATCH,
                    "Position deletes name " + Plural.of(facts.nearlyMissedFiles(), "data file")
                            + " with another scheme or host than the manifest does. As in Spark, they delete nothing"
                            + " here; some engines apply them."));
        }
        if (facts.repeatedFiles() > 0) {
            flags.add(new Flag(
                    Code.REPEATED_FILE,
                    "A snapshot lists " + Plural.of(facts.repeatedFiles(), "data file")
                            + " more than once. As in Spark, the rows count each time; other engines may differ."));
        }
        if (facts.miscountedFiles() > 0) {
            flags.add(new Flag(
                    Code.RECORD_COUNT_MISMATCH,
                    "For " + Plural.of(facts.miscountedFiles(), "data file")
                            + ", the rows or deletes on disk are not as many as the manifest records. They were read"
                            + " as they are, but may have been replaced since the commit."));
        }
        if (facts.filesWithEqualityDeletes() > 0) {
            flags.add(new Flag(
                    Code.EQUALITY_DELETES,
                    "Equality deletes apply to " + Plural.of(facts.filesWithEqualityDeletes(), "data file")
                            + ". They are honoured here, but not every engine can read them."));
        }
        describe(facts.lineage()).ifPresent(message -> flags.add(new Flag(Code.NOT_ANCESTOR, message)));
        flags.addAll(of(diff.comparison().b().table()).flags());
        return new Assessment(List.copyOf(flags));
    }

    /** What holds for any result from this table. */
    public static Assessment of(OpenTable table) {
        List<Flag> flags = new ArrayList<>();
        table.rivalMetadataFile()
                .ifPresent(rival -> flags.add(new Flag(
                        Code.AMBIGUOUS_METADATA,
                        "This is the table as of " + table.metadataFile().getFileName() + ", but " + rival
                                + " could be the current one. Open the file that the catalog points to.")));
        if (table.paths().isCopied()) {
            flags.add(new Flag(
                    Code.COPIED_TABLE,
                    "This is a copy of a table that was written to "
                            + table.metadata().location() + ". The original may have moved on."));
        }
        return new Assessment(List.copyOf(flags));
    }

    public Verdict verdict() {
        return reasons().isEmpty() ? Verdict.LOCAL : Verdict.NEEDS_VERIFICATION;
    }

    public List<Flag> reasons() {
        return flags.stream().filter(flag -> flag.code().needsVerification()).toList();
    }

    public List<Flag> notices() {
        return flags.stream().filter(flag -> !flag.code().needsVerification()).toList();
    }

    private static Optional<String> describe(Lineage lineage) {
        return switch (lineage) {
            case ANCESTOR -> Optional.empty();
            case DESCENDANT -> Optional.of("A comes after B, so the deltas are those of going back.");
            case DIVERGED -> Optional.of("B does not descend from A: a rollback or a branch lies between them.");
            case HIDDEN -> Optional.of("Snapshots before B have expired, which hides whether B descends from A.");
        };
    }

    private static String describe(SchemaChange change) {
        String name = change.typedName();
        return switch (change.kind()) {
            case NEITHER_SIDE -> name + " was added after both A and B, and reads as its default or NULL.";
            case ONE_SIDED ->
                name + " does not exist at " + (change.inA().isEmpty() ? "A" : "B")
                        + ", where it reads as its default or NULL.";
            case REPLACED -> name + " is not the same column at A and B: the name passed to another field.";
            case RETYPED ->
                name + " is " + change.inA().orElseThrow().type() + " at A and "
                        + change.inB().orElseThrow().type() + " at B.";
            case RENAMED ->
                change.inA().orElseThrow().name() + " at A was renamed, and is "
                        + change.inB().orElseThrow().name() + " at B.";
        };
    }
}
