package io.driftscope.explain;

import io.driftscope.diff.MetricDiff;
import io.driftscope.explain.Diagnosis.Fact;
import io.driftscope.explain.Diagnosis.Kind;
import io.driftscope.scan.SchemaChange;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Schema;

/** Recognises the patterns that show in the table's metadata: a rollback, a schema change and an empty rewrite. */
record CatalogDiagnoser(Blamer blamer, MetricDiff diff, List<Finding> findings, long changes) {
    List<Diagnosis> all() {
        return Stream.of(rollback(), schemaChange(), emptyRewrite())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Diagnosis> rollback() {
        Optional<Finding> undone = findings.stream()
                .filter(finding -> finding.blame()
                        .filter(blame ->
                                blame.undone() && blame.commit().commit().rolledBack())
                        .isPresent())
                .findFirst()
                .filter(finding -> !blamer.isEmptied());
        return blamer.path().steps().stream()
                .filter(step -> step.undone() && step.commit().rolledBack())
                .reduce((later, earlier) -> earlier)
                .map(first -> new Diagnosis(
                        Kind.ROLLBACK,
                        undone,
                        undone.flatMap(Finding::blame).map(Blame::commit).or(() -> Optional.of(blamer.authorOf(first))),
                        undone.map(Finding::rows).orElse(0L),
                        Map.of()));
    }

    private Optional<Diagnosis> schemaChange() {
        return diff.facts().schemaChanges().stream()
                .filter(change -> change.kind() != SchemaChange.Kind.NEITHER_SIDE)
                .min(Comparator.comparing(change -> change.kind() == SchemaChange.Kind.RENAMED))
                .map(change -> new Diagnosis(
                        Kind.SCHEMA_CHANGE,
                        Optional.empty(),
                        blamer.path().steps().stream()
                                .filter(step -> !field(step.change().schemaA(), change)
                                        .equals(field(step.change().schemaB(), change)))
                                .findFirst()
                                .map(blamer::authorOf),
                        0,
                        Map.of(
                                Fact.COLUMN, change.typedName(),
                                Fact.FROM, describe(change.inA(), ""),
                                Fact.TO,
                                        describe(
                                                change.inB(),
                                                change.kind() == SchemaChange.Kind.REPLACED
                                                        ? "another column, "
                                                        : ""))));
    }

    private static Optional<String> field(Schema schema, SchemaChange change) {
        String name = change.inB().or(change::inA).orElseThrow().name();
        return Optional.ofNullable(schema.findField(name)).map(field -> field.fieldId() + " " + field.type());
    }

    private static String describe(Optional<SchemaChange.Described> column, String prefix) {
        return column.map(found -> prefix + found.name() + " of type " + found.type())
                .orElse("absent");
    }

    private Optional<Diagnosis> emptyRewrite() {
        return blamer.path().steps().stream()
                .filter(step -> changes == 0
                        && !step.spansGap()
                        && step.run().filesAdded().orElse(0) > 0
                        && step.run().filesRemoved().orElse(0) > 0)
                .filter(step -> blamer.path().steps().size() == 1
                        || step.commit().operation().equals(DataOperations.REPLACE))
                .findFirst()
                .map(step -> new Diagnosis(
                        Kind.EMPTY_REWRITE, Optional.empty(), Optional.of(blamer.authorOf(step)), 0, Map.of()));
    }
}
