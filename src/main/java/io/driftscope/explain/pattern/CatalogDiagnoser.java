package io.driftscope.explain.pattern;

import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.explain.Contribution;
import io.driftscope.explain.blame.Blame;
import io.driftscope.explain.blame.CommitAttribution;
import io.driftscope.explain.pattern.Diagnosis.Fact;
import io.driftscope.explain.pattern.Diagnosis.Kind;
import io.driftscope.scan.schema.SchemaChange;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Schema;

/** Recognises the patterns that show in the table's metadata: a rollback, a schema change and an empty rewrite. */
public record CatalogDiagnoser(
        CommitAttribution attribution, MetricDiff diff, List<Contribution> contributions, long changes) {
    public List<Diagnosis> all() {
        return Stream.of(rollback(), schemaChange(), emptyRewrite())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Diagnosis> rollback() {
        Optional<Contribution> undone = contributions.stream()
                .filter(contribution -> contribution
                        .blame()
                        .filter(blame ->
                                blame.undone() && blame.commit().commit().rolledBack())
                        .isPresent())
                .findFirst()
                .filter(contribution -> !attribution.isEmptied());
        return attribution.path().steps().stream()
                .filter(step -> step.undone() && step.commit().rolledBack())
                .reduce((later, earlier) -> earlier)
                .map(first -> new Diagnosis(
                        Kind.ROLLBACK,
                        undone,
                        undone.flatMap(Contribution::blame)
                                .map(Blame::commit)
                                .or(() -> Optional.of(attribution.authorOf(first))),
                        undone.map(Contribution::rows).orElse(0L),
                        Map.of()));
    }

    private Optional<Diagnosis> schemaChange() {
        return diff.facts().schemaChanges().stream()
                .filter(change -> change.kind() != SchemaChange.Kind.NEITHER_SIDE)
                .min(Comparator.comparing(change -> change.kind() == SchemaChange.Kind.RENAMED))
                .map(change -> new Diagnosis(
                        Kind.SCHEMA_CHANGE,
                        Optional.empty(),
                        attribution.path().steps().stream()
                                .filter(step -> !field(step.change().schemaA(), change)
                                        .equals(field(step.change().schemaB(), change)))
                                .findFirst()
                                .map(attribution::authorOf),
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
        return attribution.path().steps().stream()
                .filter(step -> changes == 0
                        && !step.spansGap()
                        && step.run().filesAdded().orElse(0) > 0
                        && step.run().filesRemoved().orElse(0) > 0)
                .filter(step -> attribution.path().steps().size() == 1
                        || step.commit().operation().equals(DataOperations.REPLACE))
                .findFirst()
                .map(step -> new Diagnosis(
                        Kind.EMPTY_REWRITE, Optional.empty(), Optional.of(attribution.authorOf(step)), 0, Map.of()));
    }
}
