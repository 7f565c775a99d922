package io.driftscope.scd2;

import io.driftscope.dbt.DbtNode;
import io.driftscope.dbt.DbtTable;
import io.driftscope.dbt.SnapshotConfig;
import io.driftscope.table.Comparison;
import io.driftscope.table.EndConventions;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Scd2Columns;
import io.driftscope.table.Scd2Mapping;
import io.driftscope.table.Scd2Mapping.Role;
import io.driftscope.table.Scd2Setup;
import io.driftscope.table.Version;
import io.driftscope.task.UserException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;

/**
 * A table at one snapshot, understood as the versions of its entities.
 *
 * @param key column names or SQL expressions; empty if nobody has named them
 * @param changeTime the copy of the source's {@code updated_at}
 * @param tracked the columns whose changes must make a version
 */
public record Scd2Table(
        Version version,
        Scd2Columns columns,
        List<String> key,
        Optional<String> changeTime,
        List<String> tracked,
        Optional<DbtTable> dbt) {
    private static final Pattern CHANGE_TIME = Pattern.compile(
            "(?i)_?(last_?)?(updated|modified|changed)(_?(at|on|ts|time|date|timestamp))?|systemmodstamp");
    private static final Pattern WORD =
            Pattern.compile("'[^']*+'|\"([^\"]++)\"|`([^`]++)`|([\\p{L}_][\\p{L}\\d_$]*+)(?!\\s*\\()");

    /**
     * The user's settings come first, then dbt's manifest, then dbt's usual names. Empty if it is not a history table.
     */
    public static Optional<Scd2Table> recognise(Version version, Scd2Setup given, Optional<DbtTable> built) {
        Schema schema = version.schema();
        Optional<DbtTable> dbt = built.filter(table -> table.node().snapshot().isPresent());
        Scd2Setup setup =
                dbt.map(table -> given.or(fromManifest(table.node(), schema))).orElse(given);
        List<String> named = Stream.concat(setup.tracked().stream(), setup.changeTime().stream())
                .toList();
        return setup.mapping().in(schema, named).map(found -> {
            List<String> key = setup.mapping().key().stream()
                    .map(part -> Scd2Mapping.find(schema, part)
                            .map(NestedField::name)
                            .orElse(part))
                    .distinct()
                    .toList();
            key.stream().filter(found.metaColumns()::contains).findFirst().ifPresent(name -> {
                throw new UserException(
                        "Cannot use " + name + " as the key: it describes a version.",
                        "The key is what all the versions of one entity share, as in dbt's unique_key.");
            });
            List<String> attributes = attributes(schema, found, key);
            Optional<String> changeTime = setup.changeTime()
                    .map(name -> timeColumn(schema, name))
                    .or(() -> attributes.stream()
                            .filter(name -> CHANGE_TIME.matcher(name).matches()
                                    && (kindOf(schema, name).isPresent()
                                            || (found.encoded().isPresent()
                                                    && timeIn(schema, name).isPresent())))
                            .findFirst());
            List<String> tracked = setup.tracked().isEmpty()
                    ? attributes.stream()
                            .filter(name -> !changeTime.equals(Optional.of(name)))
                            .toList()
                    : setup.tracked().stream()
                            .map(name -> Scd2Mapping.required(schema, name, "a tracked column")
                                    .name())
                            .distinct()
                            .toList();
            return new Scd2Table(version.whole(), found.withKey(columnsIn(key, schema)), key, changeTime, tracked, dbt);
        });
    }

    /** The same, but throws if it is not a history table. */
    public static Scd2Table of(Version version, Scd2Setup given, Optional<DbtTable> dbt) {
        return recognise(version, given, dbt)
                .orElseThrow(
                        () -> new UserException(
                                version.table().name()
                                        + " is not recognised as a history table: it lacks dbt_valid_from or dbt_valid_to.",
                                "Name its columns with --valid-from and --valid-to or under \"history\" in the settings, or load dbt's manifest."));
    }

    /** The manifest may be newer than the snapshot, so what the table lacks is left out. */
    private static Scd2Setup fromManifest(DbtNode node, Schema schema) {
        SnapshotConfig config = node.snapshot().orElseThrow();
        SnapshotConfig.MetaColumns meta = config.columns();
        Function<String, Optional<String>> column =
                name -> Scd2Mapping.find(schema, unquoted(name)).map(NestedField::name);
        Map<Role, String> roles = new EnumMap<>(Role.class);
        Map.of(
                        Role.VALID_FROM,
                        meta.validFrom(),
                        Role.VALID_TO,
                        meta.validTo(),
                        Role.SCD_ID,
                        meta.scdId(),
                        Role.UPDATED_AT,
                        meta.updatedAt(),
                        Role.IS_DELETED,
                        meta.isDeleted())
                .forEach((role, name) -> column.apply(name).ifPresent(found -> roles.put(role, found)));
        return new Scd2Setup(
                new Scd2Mapping(
                        node.uniqueKey().stream()
                                .map(part -> column.apply(part).orElse(part))
                                .toList(),
                        roles,
                        List.of(),
                        config.validToCurrent().flatMap(EndConventions::markerIn),
                        Optional.empty(),
                        Optional.empty()),
                // dbt copies updated_at into valid_from, so it is text or a number only where that is.
                config.updatedAt()
                        .flatMap(column)
                        .filter(name -> kindOf(schema, name).isPresent()
                                || (timeIn(schema, name).isPresent()
                                        && kindOf(schema, unquoted(meta.validFrom()))
                                                .isEmpty())),
                config.checkColumns().stream()
                        .flatMap(name -> column.apply(name).stream())
                        .toList(),
                Optional.empty(),
                Map.of());
    }

    private static String unquoted(String name) {
        return name.strip().replaceFirst("^[\"`]([^\"`]+)[\"`]$", "$1");
    }

    /** The Rows tab pairs by columns, so there an expression stands for those that it reads. */
    private static List<String> columnsIn(List<String> key, Schema schema) {
        return key.stream()
                .flatMap(part -> Scd2Mapping.find(schema, part).isPresent()
                        ? Stream.of(part)
                        : WORD.matcher(part).results().map(word -> unquoted(word.group())))
                .flatMap(name -> Scd2Mapping.find(schema, name).stream())
                .map(NestedField::name)
                .distinct()
                .toList();
    }

    private static List<String> attributes(Schema schema, Scd2Columns columns, List<String> key) {
        return schema.columns().stream()
                .map(NestedField::name)
                .filter(name -> !key.contains(name) && !columns.metaColumns().contains(name))
                .toList();
    }

    private static String timeColumn(Schema schema, String name) {
        NestedField field = Scd2Mapping.required(schema, name, "updated_at");
        if (Scd2Mapping.timeIn(field).isEmpty()) {
            throw new UserException(
                    "Cannot use " + name + " as updated_at: it is of type " + field.type() + ".",
                    "It must be a date or a timestamp, or text or a number that holds one.");
        }
        return field.name();
    }

    static Optional<Scd2Columns.Kind> kindOf(Schema schema, String name) {
        return Scd2Mapping.find(schema, name).flatMap(field -> Scd2Mapping.kindOf(field.type()));
    }

    static Optional<Scd2Columns.Time> timeIn(Schema schema, String name) {
        return Scd2Mapping.find(schema, name).flatMap(Scd2Mapping::timeIn);
    }

    public OpenTable table() {
        return version.table();
    }

    /** The columns that describe the entity: all but the key and the version's meta columns. */
    public List<String> attributes() {
        return attributes(version.schema(), columns, key);
    }

    public Optional<SnapshotConfig> config() {
        return dbt.flatMap(table -> table.node().snapshot());
    }

    public Version at(Instant time) {
        return version.validAt(columns, time);
    }

    public Comparison between(Instant from, Instant to) {
        return new Comparison(at(from), at(to));
    }

    public void requireKey() {
        if (key.isEmpty()) {
            throw new UserException(
                    "The key of " + table().name() + " is not known.",
                    "Name the columns that identify an entity, as in dbt's unique_key.");
        }
    }
}
