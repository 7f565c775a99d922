package io.driftscope.scd2.audit;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.Sql;
import io.driftscope.scd2.KeyedRows;
import io.driftscope.scd2.Scd2Table;
import io.driftscope.scd2.SourceRows;
import io.driftscope.scd2.VersionRows;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds faults among any versions and source rows: all of a table's, or a few keys' at an earlier commit. A fault's row
 * has the key, {@code _fault}, {@code _symptom}, {@code _at} and {@code _columns}.
 */
public final class FaultQueries {
    private final VersionRows versions;
    private final Optional<SourceRows> source;
    private final KeyedRows keyed;
    private final Scd2Table history;

    public FaultQueries(VersionRows versions, Optional<SourceRows> source) {
        this.versions = versions;
        this.source = source;
        this.keyed = versions.keyed();
        this.history = versions.history();
    }

    /** What the queries need of each version. */
    public List<String> values() {
        return Stream.concat(
                        Stream.of(
                                        history.attributes(),
                                        history.tracked(),
                                        history.columns().versionId().stream().toList())
                                .flatMap(List::stream)
                                .distinct()
                                .map(keyed::sql),
                        Stream.of(versions.changeTime() + " AS _updated"))
                .toList();
    }

    /** The faults that the rows of one snapshot can be checked for. */
    List<Fault> checked() {
        return Stream.of(Fault.values())
                .filter(fault -> switch (fault) {
                    case REPEATED_ID -> history.columns().versionId().isPresent();
                    case IDENTICAL -> !history.attributes().isEmpty();
                    case MISSED_CHANGE ->
                        source.filter(rows -> !rows.tracked().isEmpty()).isPresent();
                    default -> !fault.isRewrite() && (source.isPresent() || !fault.needsSource());
                })
                .toList();
    }

    /** The versions, each with {@code _faults}, a list, and {@code _reach}, the latest end before it. One sort does it. */
    public String marked(String rows) {
        String same = versions.sql(history.attributes()).stream()
                .map(column -> " AND lag(" + column + ") OVER in_order IS NOT DISTINCT FROM " + column)
                .collect(joining());
        String seen =
                "SELECT *, max(CASE WHEN _start IS NOT NULL AND _end IS NOT NULL THEN greatest(_start, _end) END) OVER earlier AS _reach, coalesce(bool_or(_end IS NULL) OVER earlier, false) AS _open_before, lag(_start) OVER in_order = _start AS _same_start, "
                        + (same.isEmpty()
                                ? "false"
                                : "lag(_end) OVER in_order = _start AND lag(_dead) OVER in_order = _dead" + same)
                        + " AS _same FROM (" + rows + ")" + versions.windows();
        Map<Fault, String> tests = new EnumMap<>(Fault.class);
        tests.put(Fault.MULTIPLE_OPEN, "_end IS NULL AND _open_before");
        tests.put(Fault.INVERTED, "_end < _start");
        tests.put(Fault.ZERO_LENGTH, "_end = _start");
        tests.put(Fault.OVERLAP, VersionRows.LASTS + " AND (_reach > _start OR (_open_before AND _end IS NOT NULL))");
        tests.put(Fault.GAP, "NOT _open_before AND _reach < _start");
        tests.put(Fault.NULL_START, "_start IS NULL");
        tests.put(Fault.IDENTICAL, "_same");
        String any =
                Sql.any(tests.values().stream().map(test -> "(" + test + ")").toList());
        String list = tests.entrySet().stream()
                .map(test -> "CASE WHEN " + test.getValue() + " THEN "
                        + test.getKey().sql() + " END")
                .collect(joining(", "));
        return "SELECT *, CASE WHEN " + any + " THEN list_filter([" + list
                + "], lambda _f: _f IS NOT NULL) END AS _faults FROM (" + seen + ")";
    }

    /** A row for each key and fault that the versions show by themselves. */
    String within(String rows) {
        String from = " FROM (" + rows + ")";
        String lead = "SELECT " + keyed.keys() + ", ";
        String plainOrDead =
                "CASE WHEN _dead THEN " + Symptom.TOMBSTONE.sql() + " ELSE " + Symptom.PLAIN.sql() + " END";
        List<String> parts = new ArrayList<>();
        parts.add(lead + "_fault, CASE WHEN _fault = " + Fault.MULTIPLE_OPEN.sql() + " AND _same_start THEN "
                + Symptom.SAME_START.sql() + " WHEN _fault = " + Fault.GAP.sql() + " THEN " + Symptom.PLAIN.sql()
                + " ELSE " + plainOrDead + " END AS _symptom, CASE WHEN _fault = " + Fault.GAP.sql()
                + " THEN _reach ELSE _start END AS _at FROM (SELECT *, unnest(_faults) AS _fault FROM ("
                + marked("SELECT *" + from + " WHERE " + keyed.hasKey()) + ") WHERE _faults IS NOT NULL)");
        parts.add(lead + Fault.NULL_KEY.sql() + ", " + plainOrDead + ", _start" + from + " WHERE "
                + keyed.eachKey(name -> name + " IS NULL", " OR "));
        history.columns()
                .versionId()
                .map(keyed::sql)
                .ifPresent(id -> parts.add(lead + Fault.REPEATED_ID.sql() + ", " + Symptom.PLAIN.sql() + ", _start"
                        + from + " WHERE " + id + " IN (SELECT " + id + from + " GROUP BY 1 HAVING count(*) > 1)"));
        return lead + "_fault, max(_symptom) AS _symptom, min(_at) AS _at, '' AS _columns FROM ("
                + String.join(" UNION ALL ", parts) + ") GROUP BY " + keyed.keys() + ", _fault";
    }

    /** A row for each key on which the versions and the source disagree. Of a key's repeated rows, any one may match. */
    public String against(String rows, String sourceRows) {
        SourceRows other = source.orElseThrow();
        String keys = keyed.eachKey(name -> "coalesce(v." + name + ", s." + name + ") AS " + name, ", ");
        String open = "SELECT *, true AS _is FROM (" + rows + ") WHERE _end IS NULL AND NOT _dead AND " + keyed.hasKey()
                + " QUALIFY _start IS NOT DISTINCT FROM max(_start) OVER (PARTITION BY " + keyed.keys() + ")";
        String differs = Sql.any(other.tracked().stream().map(other::differs).toList());
        String time = other.hasChangeTime()
                ? "CASE WHEN s._updated IS NULL OR v._updated IS NULL THEN " + Symptom.TIME_NULL.sql()
                        + " WHEN s._updated = v._updated THEN " + Symptom.TIME_UNMOVED.sql()
                        + " WHEN s._updated < v._updated THEN " + Symptom.TIME_BACKWARDS.sql() + " ELSE "
                        + Symptom.TIME_ADVANCED.sql() + " END"
                : Symptom.PLAIN.sql();
        String pairs = "SELECT " + keys + ", CASE WHEN s._is IS NULL THEN " + Fault.STALE_OPEN.sql()
                + " WHEN v._is IS NULL THEN " + Fault.MISSING_KEY.sql() + " WHEN " + differs + " THEN "
                + Fault.MISSED_CHANGE.sql() + " END AS _found, CASE WHEN _found = " + Fault.MISSED_CHANGE.sql()
                + " THEN " + time + " END AS _time, coalesce(v._start, s._updated) AS _since, CASE WHEN _found = "
                + Fault.MISSED_CHANGE.sql() + " THEN " + VersionRows.namesWhere(other.tracked(), other::differs)
                + " END AS _names FROM (" + open + ") v FULL JOIN (SELECT *, true AS _is FROM (" + sourceRows
                + ") WHERE " + keyed.hasKey() + ") s ON " + keyed.sameKey("v", "s");
        String faulty = "SELECT " + keyed.keys()
                + ", min(_found) AS _fault, min(_time) AS _time, min(_since) AS _at, min(_names) AS _names FROM ("
                + pairs + ") GROUP BY " + keyed.keys() + " HAVING count(_found) = count(*)";
        return "SELECT " + keyed.keys() + ", _fault, CASE WHEN _fault <> " + Fault.MISSING_KEY.sql()
                + " THEN coalesce(_time, " + Symptom.PLAIN.sql() + ") WHEN EXISTS (SELECT 1 FROM (" + rows
                + ") v WHERE " + keyed.sameKey("v", "f") + ") THEN " + Symptom.NOT_REOPENED.sql() + " ELSE "
                + Symptom.NEVER_SEEN.sql() + " END AS _symptom, _at, coalesce(_names, '') AS _columns FROM (" + faulty
                + ") f";
    }

    /** The faults within the versions, and those found by comparing with the source. */
    String all(String rows, Optional<String> sourceRows) {
        return within(rows)
                + sourceRows.map(other -> " UNION ALL " + against(rows, other)).orElse("");
    }
}
