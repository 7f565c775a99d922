package io.driftscope.table;

import io.driftscope.task.Spelling;
import io.driftscope.task.UserException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * What a user or dbt's manifest says about a history table. What neither says falls back on dbt's column names.
 *
 * @param key column names or SQL expressions
 */
public record Scd2Mapping(
        List<String> key,
        Map<Role, String> columns,
        List<String> bookkeeping,
        Optional<LocalDateTime> openMarker,
        Optional<Duration> endsEarlyBy,
        Optional<ZoneId> zone) {
    public static final Scd2Mapping NONE =
            new Scd2Mapping(List.of(), Map.of(), List.of(), Optional.empty(), Optional.empty(), Optional.empty());

    private static final Set<Type.TypeID> ENCODING_TYPES =
            Set.of(Type.TypeID.STRING, Type.TypeID.INTEGER, Type.TypeID.LONG, Type.TypeID.DECIMAL, Type.TypeID.DOUBLE);

    public enum Role {
        VALID_FROM,
        VALID_TO,
        IS_DELETED,
        SCD_ID,
        UPDATED_AT;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        public String dbtName() {
            return "dbt_" + id();
        }
    }

    /** This mapping, with its blanks filled in from the other. */
    public Scd2Mapping or(Scd2Mapping other) {
        Map<Role, String> both = new HashMap<>(other.columns);
        both.putAll(columns);
        return new Scd2Mapping(
                key.isEmpty() ? other.key : key,
                Map.copyOf(both),
                Stream.concat(bookkeeping.stream(), other.bookkeeping.stream())
                        .distinct()
                        .toList(),
                openMarker.or(other::openMarker),
                endsEarlyBy.or(other::endsEarlyBy),
                zone.or(other::zone));
    }

    /** Empty if the schema is not that of a history table. The key is left empty unless all of it is plain columns. */
    public Optional<Scd2Columns> in(Schema schema) {
        return in(schema, List.of());
    }

    /** The same, where these columns are known to matter although a loader or an adapter added them. */
    public Optional<Scd2Columns> in(Schema schema, List<String> meaningful) {
        Optional<Types.NestedField> from = column(schema, Role.VALID_FROM);
        Optional<Types.NestedField> to = column(schema, Role.VALID_TO);
        if (from.isEmpty() || to.isEmpty()) {
            return Optional.empty();
        }
        if (from.equals(to)) {
            throw new UserException(
                    from.get().name() + " cannot be both the start and the end of a version.", "Name two columns.");
        }
        List<String> plainKey = key.stream()
                .flatMap(name -> find(schema, name).stream())
                .map(Types.NestedField::name)
                .toList();
        ZoneId local = zone.orElse(ZoneOffset.UTC);
        List<String> spokenFor = Stream.of(
                        key.stream(),
                        meaningful.stream(),
                        Stream.of(Role.values())
                                .flatMap(role -> column(schema, role).stream())
                                .map(Types.NestedField::name))
                .flatMap(names -> names)
                .toList();
        Stream<String> recognised = schema.columns().stream()
                .map(Types.NestedField::name)
                .filter(name ->
                        BookkeepingColumns.includes(name) && spokenFor.stream().noneMatch(name::equalsIgnoreCase));
        return Optional.of(new Scd2Columns(
                plainKey.size() == key.size() ? plainKey : List.of(),
                time(from.get()),
                time(to.get()),
                column(schema, Role.IS_DELETED).map(Types.NestedField::name),
                column(schema, Role.SCD_ID).map(Types.NestedField::name),
                column(schema, Role.UPDATED_AT).map(Types.NestedField::name),
                Stream.concat(
                                bookkeeping.stream()
                                        .map(name -> required(schema, name, "a bookkeeping column")
                                                .name()),
                                recognised)
                        .distinct()
                        .toList(),
                openMarker.map(marker -> marker.atZone(local).toInstant()),
                endsEarlyBy.orElse(Duration.ZERO),
                local));
    }

    /** The top-level column of this exact name, else of this name in any case. */
    public static Optional<Types.NestedField> find(Schema schema, String name) {
        return schema.columns().stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .or(() -> schema.columns().stream()
                        .filter(field -> field.name().equalsIgnoreCase(name))
                        .findFirst());
    }

    /** Empty unless the type is a date or a timestamp. */
    public static Optional<Scd2Columns.Kind> kindOf(Type type) {
        if (type instanceof Types.TimestampType time) {
            return Optional.of(time.shouldAdjustToUTC() ? Scd2Columns.Kind.INSTANT : Scd2Columns.Kind.LOCAL_TIME);
        }
        if (type instanceof Types.TimestampNanoType time) {
            return Optional.of(time.shouldAdjustToUTC() ? Scd2Columns.Kind.INSTANT : Scd2Columns.Kind.LOCAL_TIME);
        }
        return type instanceof Types.DateType ? Optional.of(Scd2Columns.Kind.DATE) : Optional.empty();
    }

    private Optional<Types.NestedField> column(Schema schema, Role role) {
        String named = columns.get(role);
        return named == null ? find(schema, role.dbtName()) : Optional.of(required(schema, named, role.id()));
    }

    /** The same, refusing a name that the table lacks. */
    public static Types.NestedField required(Schema schema, String name, String role) {
        return find(schema, name)
                .orElseThrow(() -> new UserException(
                        "Cannot use " + name + " as " + role + ": the table has no such column.",
                        Spelling.advice(
                                name,
                                schema.columns().stream()
                                        .map(Types.NestedField::name)
                                        .toList())));
    }

    /** The column as a time, if its type can hold one: a date, a timestamp, text or a number. */
    public static Optional<Scd2Columns.Time> timeIn(Types.NestedField field) {
        return (ENCODING_TYPES.contains(field.type().typeId())
                        ? Optional.of(Scd2Columns.Kind.ENCODED)
                        : kindOf(field.type()))
                .map(kind -> new Scd2Columns.Time(field.name(), kind));
    }

    private static Scd2Columns.Time time(Types.NestedField field) {
        return timeIn(field)
                .orElseThrow(() -> new UserException(
                        "Cannot use " + field.name() + " as a validity column: it is of type " + field.type() + ".",
                        "It must be a date or a timestamp, or text or a number that holds one."));
    }
}
