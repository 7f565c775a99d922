package io.driftscope.scd2.audit;

import static java.util.stream.Collectors.joining;

import io.driftscope.compute.changes.ChangeSet;
import io.driftscope.compute.changes.RowAccess;
import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.rows.StagedTable;
import io.driftscope.scd2.KeyedRows;
import io.driftscope.scd2.ScratchTables;
import io.driftscope.scd2.VersionRows;
import io.driftscope.timeline.Commit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An audit's cases, which stay in DuckDB however many they are. Each has an {@code _origin} once that is known. */
final class FaultTable {
    private final RowAccess access;
    private final ScratchTables tables;
    private final KeyedRows keyed;
    private final String name;
    private final List<FaultOrigin> origins = new ArrayList<>();

    FaultTable(RowAccess access, ScratchTables tables, KeyedRows keyed, String faults) {
        this.access = access;
        this.tables = tables;
        this.keyed = keyed;
        this.name = tables.create("SELECT *, CAST(NULL AS INTEGER) AS _origin FROM (" + faults + ")");
    }

    /** SQL for the cases that have no origin yet, among some faults. */
    String untraced(Predicate<Fault> among) {
        return "SELECT * FROM " + name + " WHERE _origin IS NULL AND " + isAny(among);
    }

    boolean hasUntraced(Predicate<Fault> among) {
        return access.database().number("SELECT count(*) FROM (" + untraced(among) + ")", access.progress()) > 0;
    }

    /** Assigns an origin to the untraced cases of some faults, except those that a query shows to be older. */
    void blame(FaultOrigin origin, Predicate<Fault> among, Optional<String> older) {
        execute("UPDATE " + name + " f SET _origin = " + number(origin) + " WHERE _origin IS NULL AND " + isAny(among)
                + older.map(faults -> " AND NOT EXISTS (SELECT 1 FROM (" + faults + ") o WHERE o._fault = f._fault AND "
                                + keyed.sameKey("o", "f") + ")")
                        .orElse(""));
    }

    void add(FaultOrigin origin, String faults) {
        execute("INSERT INTO " + name + " SELECT *, " + number(origin) + " FROM (" + faults + ")");
    }

    private int number(FaultOrigin origin) {
        origins.add(origin);
        return origins.size() - 1;
    }

    private void execute(String sql) {
        access.database().execute(sql, access.progress());
    }

    private static String isAny(Predicate<Fault> among) {
        return Stream.of(Fault.values()).filter(among).map(Fault::sql).collect(joining(", ", "_fault IN (", ")"));
    }

    long faultyKeys() {
        return access.database()
                .number(
                        "SELECT " + keyCount() + " FROM " + name + " WHERE " + isAny(fault -> !fault.isNotice()),
                        access.progress());
    }

    private String keyCount() {
        return "count(DISTINCT row(" + keyed.keys() + "))";
    }

    List<FaultKeys> findings(List<Fault> checked, int listed) {
        Set<Fault> found =
                Set.copyOf(query("SELECT DISTINCT _fault FROM " + name, row -> Fault.valueOf(row.getString(1))));
        return checked.stream()
                .map(fault -> found.contains(fault)
                        ? finding(fault, listed)
                        : new FaultKeys(fault, 0, Map.of(), List.of(), 0, Map.of()))
                .toList();
    }

    private FaultKeys finding(Fault fault, int listed) {
        String from = " FROM " + name + " WHERE _fault = " + fault.sql();
        Map<Symptom, Long> symptoms = new LinkedHashMap<>();
        query(
                        "SELECT _symptom, " + keyCount() + from + " GROUP BY 1 ORDER BY 2 DESC, 1",
                        row -> Map.entry(Symptom.valueOf(row.getString(1)), row.getLong(2)))
                .forEach(count -> symptoms.put(count.getKey(), count.getValue()));
        Map<FaultOrigin, Long> byOrigin = new LinkedHashMap<>();
        // Origins are numbered on the way back, so the oldest has the highest number.
        query(
                        "SELECT _origin, " + keyCount() + from + " AND _origin IS NOT NULL GROUP BY 1 ORDER BY 1 DESC",
                        row -> Map.entry(origins.get(row.getInt(1)), row.getLong(2)))
                .forEach(count -> byOrigin.merge(count.getKey(), count.getValue(), Long::sum));
        List<FaultKeys.Case> cases = query(
                "SELECT " + keyed.keysAsText() + ", _symptom, _at, _columns, coalesce(_origin, -1) AS _number" + from
                        + " ORDER BY " + keyed.keys() + ", _at, _origin LIMIT " + listed,
                row -> new FaultKeys.Case(
                        keyed.readKey(row),
                        Symptom.valueOf(row.getString("_symptom")),
                        VersionRows.instant(row, "_at"),
                        row.getString("_columns"),
                        Optional.of(row.getInt("_number"))
                                .filter(number -> number >= 0)
                                .map(origins::get)));
        return query(
                        "SELECT " + keyCount() + ", count(*)" + from,
                        row -> new FaultKeys(fault, row.getLong(1), symptoms, cases, row.getLong(2), byOrigin))
                .get(0);
    }

    private <T> List<T> query(String sql, Database.RowReader<T> reader) {
        return access.database().query(sql, access.progress(), reader);
    }

    /** Stages every case, with readable column names. Snapshot ids are text, so that no spreadsheet rounds them. */
    StagedTable stage(List<String> key) {
        Function<Function<FaultOrigin, Optional<Commit>>, String> ids = commit -> origins.isEmpty()
                ? "CAST(NULL AS VARCHAR)"
                : origins.stream()
                        .map(origin -> commit.apply(origin)
                                .map(found -> "'" + found.id() + "'")
                                .orElse("CAST(NULL AS VARCHAR)"))
                        .collect(joining(", ", "[", "][_origin + 1]"));
        List<String> values = new ArrayList<>(List.of("replace(lower(_fault), '_', '-')"));
        IntStream.range(0, key.size()).mapToObj(ChangeSet::key).forEach(values::add);
        values.addAll(List.of(
                "nullif(replace(lower(_symptom), '_', '-'), 'plain')",
                "timezone('UTC', make_timestamp(_at))",
                "nullif(_columns, '')",
                ids.apply(origin -> origin.run().filter(run -> origin.exact())),
                ids.apply(
                        origin -> Optional.of(origin.commit()).filter(commit -> origin.inSource() && origin.exact()))));
        List<String> names = Sql.distinctNames(
                Stream.of(List.of("fault"), key, List.of("symptom", "at", "columns", "commit", "source_commit"))
                        .flatMap(List::stream)
                        .toList());
        return new StagedTable(
                access,
                tables.create(IntStream.range(0, names.size())
                        .mapToObj(i -> "f._v" + i + " AS " + Sql.identifier(names.get(i)))
                        .collect(joining(
                                ", ",
                                "SELECT ",
                                " FROM ("
                                        + IntStream.range(0, values.size())
                                                .mapToObj(i -> values.get(i) + " AS _v" + i)
                                                .collect(joining(
                                                        ", ",
                                                        "SELECT ",
                                                        " FROM " + name + " ORDER BY _fault, " + keyed.keys()
                                                                + ", _at"))
                                        + ") f"))));
    }
}
