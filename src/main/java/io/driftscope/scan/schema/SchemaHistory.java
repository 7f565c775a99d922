package io.driftscope.scan.schema;

import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.task.UserException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Follows fields from one snapshot of a table to another. Across ALTER TABLE a field keeps its id. Across CREATE OR
 * REPLACE it keeps only its name, because some writers number the new table's fields afresh.
 */
public final class SchemaHistory {
    /** A writer may set the new schema in one metadata file, and add the rows in the next. */
    private static final int MAX_EARLIER_FILES = 2;

    /** @param replaced whether the table was replaced between the two schemas */
    private record Link(Schema from, Schema to, boolean replaced, Optional<Snapshot> replacement) {
        Link reversed() {
            return new Link(to, from, replaced, replacement);
        }
    }

    private final OpenTable table;
    private final TableMetadata metadata;
    private final List<Snapshot> oldestFirst;
    private final Map<Long, Integer> positions = new HashMap<>();

    public SchemaHistory(OpenTable table) {
        this.table = table;
        this.metadata = table.metadata();
        this.oldestFirst = metadata.snapshots().stream()
                .sorted(Comparator.comparingLong(Snapshot::sequenceNumber).thenComparingLong(Snapshot::timestampMillis))
                .toList();
        oldestFirst.forEach(snapshot -> positions.put(snapshot.snapshotId(), positions.size()));
    }

    /** Whether this id is certain to mean the same column, and no other id to mean it, at every snapshot. */
    public boolean isConstant(int id) {
        List<NestedField> fields = metadata.schemas().stream()
                .map(schema -> schema.findField(id))
                .filter(Objects::nonNull)
                .toList();
        return fields.stream()
                        .allMatch(field -> field.name().equals(fields.get(0).name()))
                && metadata.schemas().stream()
                        .allMatch(schema -> fields.stream()
                                .limit(1)
                                .map(field -> schema.asStruct().field(field.name()))
                                .allMatch(named -> named == null || named.fieldId() == id));
    }

    FieldPairs pairs(Comparison comparison) {
        return pairs(
                comparison.schemaA(),
                comparison.a().snapshot(),
                comparison.schemaB(),
                comparison.b().snapshot());
    }

    /** Either schema may come without a snapshot, as the current one does after ALTER TABLE. */
    public FieldPairs pairs(Schema a, Optional<Snapshot> atA, Schema b, Optional<Snapshot> atB) {
        if (a.schemaId() == b.schemaId()) {
            return FieldPairs.of(a, b, true, List.of(FieldPairs.SAME_ID));
        }
        List<Link> way = way(a, atA, b, atB);
        if (way.stream().noneMatch(Link::replaced)) {
            return altered(a, b);
        }
        Map<Integer, Integer> idInA = altered(a, a).idInA();
        Schema reached = a;
        for (Link link : way) {
            if (link.replaced()) {
                idInA = follow(follow(idInA, altered(reached, link.from())), replaced(link));
                reached = link.to();
            }
        }
        // A column that one build left out and a later one brought back is still that column.
        return FieldPairs.of(
                a,
                b,
                false,
                List.of(
                        FieldPairs.known(follow(idInA, altered(reached, b))),
                        FieldPairs.SAME_NAME,
                        FieldPairs.SAME_NAME_IN_ANY_CASE));
    }

    private static Map<Integer, Integer> follow(Map<Integer, Integer> idInA, FieldPairs step) {
        Map<Integer, Integer> next = new HashMap<>();
        idInA.forEach((id, inA) -> step.inB(id).ifPresent(later -> next.put(later, inA)));
        return next;
    }

    private FieldPairs altered(Schema from, Schema to) {
        return new SchemaStep(metadata, from, to).altered();
    }

    private FieldPairs replaced(Link link) {
        return FieldPairs.of(
                link.from(),
                link.to(),
                false,
                List.of(FieldPairs.SAME_NAME, FieldPairs.SAME_NAME_IN_ANY_CASE, (before, after) -> {
                    Map<Integer, Integer> sameId = new HashMap<>(FieldPairs.SAME_ID.pair(before, after));
                    if (!sameId.isEmpty()) {
                        Optional<Schema> last = link.replacement().flatMap(this::schemaJustBefore);
                        Optional<Schema> built = link.replacement().map(this::schemaOf);
                        sameId.keySet()
                                .removeIf(id -> last.isEmpty()
                                        || !built.orElseThrow()
                                                .findColumnName(id)
                                                .equals(last.get().findColumnName(id)));
                    }
                    return sameId;
                }));
    }

    /**
     * A rename makes no snapshot. If the table was replaced right after one, only the metadata file from between them
     * tells the renamed column from a new one that was given the same id.
     */
    private Optional<Schema> schemaJustBefore(Snapshot replacement) {
        try {
            return metadata.previousFiles().stream()
                    .filter(file -> file.timestampMillis() < replacement.timestampMillis())
                    .sorted(Comparator.comparingLong(TableMetadata.MetadataLogEntry::timestampMillis)
                            .reversed())
                    .limit(MAX_EARLIER_FILES)
                    .map(file -> TableMetadataParser.read(table.io(), file.file()))
                    .filter(earlier ->
                            earlier.currentSnapshot() != null && earlier.snapshot(replacement.snapshotId()) == null)
                    .map(TableMetadata::schema)
                    .findFirst();
        } catch (NotFoundException | UncheckedIOException | UserException removed) {
            // Writers delete old metadata files. The names alone then decide.
            return Optional.empty();
        }
    }

    /** The path from A back to the common ancestor, and forward to B. */
    private List<Link> way(Schema a, Optional<Snapshot> atA, Schema b, Optional<Snapshot> atB) {
        if (oldestFirst.isEmpty()) {
            return List.of(unrecorded(a, b));
        }
        int fromA = position(a, atA);
        int fromB = position(b, atB);
        List<Link> back = new ArrayList<>(List.of(unrecorded(a, schemaOf(oldestFirst.get(fromA)))));
        List<Link> on = new ArrayList<>(List.of(unrecorded(schemaOf(oldestFirst.get(fromB)), b)));
        while (fromA != fromB) {
            if (fromA > fromB) {
                back.add(linkTo(fromA).reversed());
                fromA = before(fromA);
            } else {
                on.add(linkTo(fromB));
                fromB = before(fromB);
            }
        }
        Collections.reverse(on);
        back.addAll(on);
        return back;
    }

    /** Without a snapshot, that of the last one with this schema, or else with the nearest earlier schema. */
    private int position(Schema schema, Optional<Snapshot> snapshot) {
        return snapshot.map(found -> positions.get(found.snapshotId()))
                .orElseGet(() -> IntStream.range(0, oldestFirst.size())
                        .boxed()
                        .filter(i -> schemaOf(oldestFirst.get(i)).schemaId() <= schema.schemaId())
                        .max(Comparator.comparingInt((Integer i) ->
                                        schemaOf(oldestFirst.get(i)).schemaId())
                                .thenComparingInt(i -> i))
                        .orElse(0));
    }

    private int before(int position) {
        return parent(position).orElse(position - 1);
    }

    private Optional<Integer> parent(int position) {
        return Optional.ofNullable(oldestFirst.get(position).parentId())
                .map(positions::get)
                .filter(parent -> parent < position);
    }

    private Link linkTo(int position) {
        Snapshot snapshot = oldestFirst.get(position);
        Snapshot previous = oldestFirst.get(before(position));
        Schema from = schemaOf(previous);
        Schema to = schemaOf(snapshot);
        if (parent(position).isPresent()) {
            return new Link(from, to, new SchemaStep(metadata, from, to).reusesIds(), Optional.empty());
        }
        // PyIceberg's expiry clears parent ids too, but it leaves a gap in the sequence numbers.
        boolean follows = snapshot.sequenceNumber() <= previous.sequenceNumber() + 1;
        return snapshot.parentId() == null && follows && inheritsNoFile(snapshot)
                ? new Link(from, to, true, Optional.of(snapshot))
                : unrecorded(from, to);
    }

    private static boolean inheritsNoFile(Snapshot snapshot) {
        Map<String, String> summary = Optional.ofNullable(snapshot.summary()).orElse(Map.of());
        String added = summary.getOrDefault(SnapshotSummary.ADDED_FILES_PROP, "0");
        return summary.getOrDefault(SnapshotSummary.TOTAL_DATA_FILES_PROP, added)
                .equals(added);
    }

    /** No snapshot shows what happened in between, so it is inferred from the schemas. */
    private Link unrecorded(Schema from, Schema to) {
        SchemaStep step = new SchemaStep(metadata, from, to);
        boolean replaced = from.schemaId() != to.schemaId() && (step.reusesIds() || step.passesRenumbering());
        return new Link(from, to, replaced, Optional.empty());
    }

    private Schema schemaOf(Snapshot snapshot) {
        return table.at(snapshot).schema();
    }
}
