package io.driftscope.roles;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowColumn;
import io.driftscope.compute.changes.RowLayout;
import io.driftscope.compute.changes.RowPath;
import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.scan.Slice;
import io.driftscope.scan.SliceSplit;
import io.driftscope.scan.schema.SchemaNames;
import io.driftscope.table.Comparison;
import io.driftscope.table.Scd2Mapping;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** Finds the columns that identify a row. */
public final class Keys {
    private static final long ROWS_SAMPLED = 1_000_000;
    private static final int FILES_SAMPLED = 1_000;
    private static final int MAX_SINGLE_CANDIDATES = 8;
    private static final int MAX_PAIRED = 4;
    private static final int MAX_GRAIN_COLUMNS = 12;
    /** A replayed batch repeats a true key, so a column that is named like one may fall this far short. */
    private static final double NEARLY_UNIQUE = 0.9;

    /** How many rows a version has, and how many different keys. */
    public record Check(long rows, long keys) {
        public boolean isUnique() {
            return rows == keys;
        }
    }

    private final RowAccess access;
    private final Comparison comparison;
    private final RowLayout layout;

    public Keys(RowAccess access, Comparison comparison) {
        this.access = access;
        this.comparison = comparison;
        this.layout = access.layout(comparison);
    }

    /** B's identifier fields or, as declaring them makes no snapshot, the table's current ones where B has them. */
    public static List<String> declared(Comparison comparison) {
        Schema schema = comparison.schemaB();
        Set<Integer> ids = schema.identifierFieldIds().isEmpty()
                ? comparison.b().table().metadata().schema().identifierFieldIds()
                : schema.identifierFieldIds();
        List<String> names = SchemaNames.chains(schema).stream()
                .filter(chain -> ids.contains(chain.get(chain.size() - 1).fieldId()))
                .map(SchemaNames::dotted)
                .toList();
        return names.size() == ids.size() ? names : List.of();
    }

    /** Where dbt's snapshots are compared commit by commit, the column with the start of each version. */
    public static Optional<Types.NestedField> versionStart(Comparison comparison) {
        return comparison.isByValidity()
                ? Optional.empty()
                : Scd2Mapping.find(comparison.schemaB(), Scd2Mapping.Role.VALID_FROM.dbtName())
                        .filter(column -> Scd2Mapping.timeIn(column).isPresent());
    }

    /** An entity has many versions, so its key alone would take each new one for a duplicate. */
    public static List<String> ofVersions(Comparison comparison, List<String> entityKey) {
        return versionStart(comparison)
                .map(Types.NestedField::name)
                .filter(start -> !entityKey.isEmpty()
                        && entityKey.stream()
                                .noneMatch(name ->
                                        name.equals(start) || name.equalsIgnoreCase(Scd2Mapping.Role.SCD_ID.dbtName()))
                        && comparison.schemaA().caseInsensitiveFindField(start) != null)
                .map(start ->
                        Stream.concat(entityKey.stream(), Stream.of(start)).toList())
                .orElse(entityKey);
    }

    /** The likeliest columns that tell the rows apart, judged on up to a million rows of each side. */
    public List<String> suggest() {
        return ofVersions(comparison, likeliest());
    }

    private List<String> likeliest() {
        List<ColumnRoles.Column> columns = new ColumnRoles(comparison.schemaB())
                .columns().stream()
                        .filter(column -> column.type().isPrimitiveType())
                        .filter(column -> layout.find(column.name())
                                .filter(path -> path.column().bound().inA())
                                .isPresent())
                        .toList();
        List<List<ColumnRoles.Column>> candidates = candidates(columns);
        if (candidates.isEmpty()) {
            return List.of();
        }
        access.progress().report("Looking for a key", Progress.UNKNOWN);
        SliceSplit split = access.split(comparison);
        List<List<String>> names = candidates.stream()
                .map(key -> key.stream().map(ColumnRoles.Column::name).toList())
                .toList();
        // The likeliest is mostly right, and the others take several times as long.
        if (names.size() > 1 && uniqueness(split, names.subList(0, 1))[0] == 1) {
            return names.get(0);
        }
        double[] uniqueness = uniqueness(split, names);
        double best = Arrays.stream(uniqueness).max().orElse(0);
        return IntStream.range(0, names.size())
                .filter(i -> uniqueness[i] == 1
                        || (uniqueness[i] >= NEARLY_UNIQUE
                                && candidates.get(i).stream().allMatch(ColumnRoles.Column::isKey)
                                && (uniqueness[i] == best || i == 0)))
                .mapToObj(names::get)
                .findFirst()
                .orElse(List.of());
    }

    private double[] uniqueness(SliceSplit split, List<List<String>> keys) {
        List<Slice> ofA = sample(split.onlyA(), split.shared());
        List<Check> inB = count(comparison.b(), sample(split.onlyB(), split.shared()), keys, ROWS_SAMPLED);
        // Where B is unique and large enough to count, no rows of A can change the answer.
        Check worstA = new Check(Math.min(ROWS_SAMPLED, Slice.recordsIn(ofA)), 0);
        List<Check> inA = inB.stream().allMatch(check -> uniqueness(worstA, check) == 1)
                ? Collections.nCopies(keys.size(), worstA)
                : count(comparison.a(), ofA, keys, ROWS_SAMPLED);
        return IntStream.range(0, keys.size())
                .mapToDouble(i -> uniqueness(inA.get(i), inB.get(i)))
                .toArray();
    }

    /** The better side counts, unless it is too small beside the other to prove anything. */
    private static double uniqueness(Check a, Check b) {
        return Stream.of(a, b)
                .filter(side -> side.rows() > 0 && side.rows() * 3 >= Math.max(a.rows(), b.rows()))
                .mapToDouble(side -> (double) side.keys() / side.rows())
                .max()
                .orElse(0);
    }

    /** Columns named like keys, the first column, pairs, and last the grain of an aggregated table. */
    private static List<List<ColumnRoles.Column>> candidates(List<ColumnRoles.Column> columns) {
        List<ColumnRoles.Column> named = columns.stream()
                .filter(ColumnRoles.Column::isKey)
                .limit(MAX_SINGLE_CANDIDATES)
                .toList();
        List<ColumnRoles.Column> grain = columns.stream()
                .filter(column -> !column.isMeasure() && !column.isTimestamp())
                .toList();
        Set<List<ColumnRoles.Column>> candidates = new LinkedHashSet<>();
        named.forEach(column -> candidates.add(List.of(column)));
        columns.stream().limit(1).filter(grain::contains).forEach(column -> candidates.add(List.of(column)));
        for (ColumnRoles.Column first : named.subList(0, Math.min(MAX_PAIRED / 2, named.size()))) {
            grain.stream()
                    .filter(second -> second.isDate()
                            || (grain.indexOf(second) > grain.indexOf(first) && (second.isWhole() || second.isKey())))
                    .limit(MAX_PAIRED)
                    .forEach(second -> candidates.add(List.of(first, second)));
        }
        if (named.isEmpty() && !grain.isEmpty() && grain.size() < columns.size() && grain.size() <= MAX_GRAIN_COLUMNS) {
            candidates.add(grain);
        }
        return List.copyOf(candidates);
    }

    private static List<Slice> sample(List<Slice> own, List<Slice> shared) {
        List<Slice> sample = new ArrayList<>();
        long rows = 0;
        for (Slice slice : Stream.concat(own.stream(), shared.stream()).toList()) {
            if (rows >= ROWS_SAMPLED || sample.size() == FILES_SAMPLED) {
                break;
            }
            sample.add(slice);
            rows += slice.recordCount();
        }
        return sample;
    }

    /** Counts all of a version's rows. */
    public Check check(Version version, List<String> key) {
        access.progress().report("Checking the key", Progress.UNKNOWN);
        return count(version, access.slices(version), List.of(key), Long.MAX_VALUE)
                .get(0);
    }

    private List<Check> count(Version version, List<Slice> slices, List<List<String>> keys, long limit) {
        List<List<RowPath>> paths = keys.stream()
                .map(key -> key.stream().map(name -> layout.path(name, "a key")).toList())
                .toList();
        String rows = access.rows(
                layout,
                version,
                slices,
                paths.stream()
                        .flatMap(List::stream)
                        .map(RowPath::column)
                        .distinct()
                        .toList());
        // A sample yields a suggestion and no figure, so hashes will do.
        String identity = limit == Long.MAX_VALUE ? "row" : "hash";
        String counts = paths.stream()
                .map(key -> key.stream()
                        .map(path -> path.in(RowColumn.ROW))
                        .collect(joining(", ", ", count(DISTINCT " + identity + "(", "))")))
                .collect(joining());
        return access.database()
                .query(
                        "SELECT count(*)" + counts + " FROM (" + rows
                                + (limit == Long.MAX_VALUE ? "" : " LIMIT " + limit) + ")",
                        access.progress(),
                        row -> {
                            List<Check> checks = new ArrayList<>();
                            for (int index = 0; index < keys.size(); index++) {
                                checks.add(new Check(row.getLong(1), row.getLong(index + 2)));
                            }
                            return checks;
                        })
                .get(0);
    }
}
