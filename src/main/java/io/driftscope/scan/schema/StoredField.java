package io.driftscope.scan.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.jspecify.annotations.Nullable;

/**
 * A field as a Parquet file stores it, in the form that DuckDB presents it: a list has one child, a map two.
 *
 * @param id the file's own field id, or the one that the name mapping gives it, or {@link #NO_ID}
 * @param mapped whether the id came from the name mapping
 * @param detail the rest of the physical type; files are read together only when this is equal too
 */
public record StoredField(String name, int id, boolean mapped, Kind kind, String detail, List<StoredField> children) {
    public static final int NO_ID = Integer.MIN_VALUE;

    public enum Kind {
        STRUCT,
        LIST,
        MAP,
        VARIANT,
        BOOLEAN,
        INTEGER,
        FLOATING,
        DECIMAL,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMP_NANOS,
        INSTANT,
        INSTANT_NANOS,
        TEXT,
        UUID,
        BYTES,
        GEOMETRY,
        ALWAYS_NULL
    }

    /** The position of the child with that field id, or -1. */
    public int indexOf(int fieldId) {
        return IntStream.range(0, children.size())
                .filter(index -> fieldId != Field.ABSENT && children.get(index).id() == fieldId)
                .findFirst()
                .orElse(-1);
    }

    public boolean hasIds() {
        return children.stream().anyMatch(child -> child.id() != NO_ID || child.hasIds());
    }

    /** The structs that lead to a field, and then the field. */
    public Optional<List<Integer>> idsDownTo(int fieldId) {
        for (StoredField child : children) {
            if (child.id() == fieldId) {
                return Optional.of(List.of(fieldId));
            }
            Optional<List<Integer>> below = child.kind() == Kind.STRUCT ? child.idsDownTo(fieldId) : Optional.empty();
            if (below.isPresent()) {
                return Optional.of(Stream.concat(Stream.of(child.id()), below.get().stream())
                        .toList());
            }
        }
        return Optional.empty();
    }

    public StoredField withoutIds() {
        return new StoredField(
                name,
                NO_ID,
                false,
                kind,
                detail,
                children.stream().map(StoredField::withoutIds).toList());
    }

    /** Gives the fields below this one the ids that they lack. */
    public StoredField withMapping(@Nullable MappedFields mapping) {
        if (mapping == null) {
            return this;
        }
        List<StoredField> result = new ArrayList<>();
        for (StoredField child : children) {
            // Writers name a list's and a map's parts in many ways; the mapping has fixed names for them.
            String key = switch (kind) {
                case LIST -> "element";
                case MAP -> result.isEmpty() ? "key" : "value";
                default -> child.name();
            };
            MappedField entry = mapping.fields().stream()
                    .filter(field ->
                            field.names().contains(key) || field.names().contains(child.name()))
                    .findFirst()
                    .orElse(null);
            StoredField inner = entry == null ? child : child.withMapping(entry.nestedMapping());
            result.add(
                    entry == null || entry.id() == null || child.id() != NO_ID
                            ? inner
                            : new StoredField(
                                    child.name(), entry.id(), true, child.kind(), child.detail(), inner.children()));
        }
        return new StoredField(name, id, mapped, kind, detail, List.copyOf(result));
    }
}
