package io.driftscope.scan.schema;

import java.util.Optional;

/**
 * A column of the question that differs between A and B.
 *
 * @param inA its full name and type at A, if A has it
 */
public record SchemaChange(String typedName, Kind kind, Optional<Described> inA, Optional<Described> inB) {
    public record Described(String name, String type) {}

    public enum Kind {
        /** Only one side has the field. */
        ONE_SIDED,
        /** It was added after both sides. */
        NEITHER_SIDE,
        /** The name means one field at A and another at B. */
        REPLACED,
        RETYPED,
        RENAMED
    }
}
