package io.driftscope.scd2.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.driftscope.engine.dialect.SqlFeature;
import io.driftscope.engine.dialect.SqlFunction;
import io.driftscope.engine.dialect.StandardSql;
import io.driftscope.engine.sql.Target;
import io.driftscope.engine.sql.ValiditySql;
import io.driftscope.engine.sql.expression.Fragment;
import io.driftscope.scd2.Scd2Table;
import io.driftscope.scd2.SourceTable;
import io.driftscope.table.Comparison;
import io.driftscope.table.OpenTable;
import io.driftscope.table.Scd2Mapping;
import io.driftscope.table.Version;
import io.driftscope.timeline.Timeline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the query that finds a fault's rows in an engine, as the tables stand there now. */
public final class FaultSql {
    private static final String LASTS = "ds_start IS NOT NULL AND (ds_end IS NULL OR ds_end > ds_start)";

    private final Target target;
    private final Scd2Table history;
    private final Optional<SourceTable> source;
    private final ValiditySql own;
    private final List<String> keys;

    public FaultSql(Target target, Scd2Table history, Optional<SourceTable> source) {
        this.target = target;
        this.history = history;
        this.source = source;
        this.own = new ValiditySql(target.sql(), target.nameOf(history.table()), history.columns());
        this.keys = IntStream.rangeClosed(1, history.key().size())
                .mapToObj(number -> "ds_key" + number)
                .toList();
    }

    /** Every version of the keys that have the fault; for a missing key, its rows in the source. */
    public String of(FaultKeys finding) {
        Fault fault = finding.fault();
        String title = StandardSql.comment(history.table().name() + ": the keys that have " + fault.meaning()) + "\n";
        if (fault.isRewrite()) {
            Timeline timeline = new Timeline(history.table());
            return title
                    + finding.origins().keySet().stream()
                            .map(origin -> rewritten(timeline.changeOf(origin.commit())))
                            .collect(joining(";\n\n"));
        }
        String with = "WITH versions AS (\n  SELECT t.*,\n    " + keyValues(own, history.version(), history.key())
                + ",\n    " + own.column(history.columns().from().name()) + " AS ds_start,\n    " + own.end()
                + " AS ds_end,\n    " + own.isTombstone().orElse("false") + " AS ds_deleted\n  FROM "
                + name(history.table()) + " t)" + (fault.needsSource() ? sourceRows() : "");
        String shown = fault == Fault.MISSING_KEY ? "source_rows" : "versions";
        return title + with + ",\nfaulty AS (\n  " + faultyKeys(fault) + ")\nSELECT r.*\nFROM " + shown
                + " r JOIN faulty f ON " + sameKey("r", "f") + "\nORDER BY " + prefixed("r")
                + (fault == Fault.MISSING_KEY ? "" : ", r.ds_start");
    }

    private String faultyKeys(Fault fault) {
        String list = String.join(", ", keys);
        String distinct = "SELECT DISTINCT " + list + " FROM ";
        String keyed = "versions WHERE " + hasKey();
        String order = "PARTITION BY " + list + " ORDER BY ds_start NULLS LAST, ds_end NULLS LAST";
        String earlier = " OVER (" + order + " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)";
        String seen = "(\n    SELECT " + list
                + ", ds_start, ds_end,\n      max(CASE WHEN ds_end < ds_start THEN ds_start ELSE ds_end END)" + earlier
                + " AS ds_reach,\n      count(CASE WHEN ds_end IS NULL THEN 1 END)" + earlier
                + " AS ds_open_before\n    FROM " + keyed + ") w\n  WHERE ";
        return switch (fault) {
            case MULTIPLE_OPEN ->
                "SELECT " + list + " FROM " + keyed + " AND ds_end IS NULL\n  GROUP BY " + list
                        + " HAVING count(*) > 1";
            case INVERTED -> distinct + keyed + " AND ds_end < ds_start";
            case ZERO_LENGTH -> distinct + keyed + " AND ds_end = ds_start";
            case NULL_START -> distinct + keyed + " AND ds_start IS NULL";
            case NULL_KEY ->
                distinct + "versions WHERE "
                        + keys.stream().map(key -> key + " IS NULL").collect(joining(" OR "));
            case OVERLAP ->
                distinct + seen + LASTS
                        + "\n    AND (ds_reach > ds_start OR (ds_open_before > 0 AND ds_end IS NOT NULL))";
            case GAP -> distinct + seen + "ds_open_before = 0 AND ds_reach < ds_start";
            case REPEATED_ID -> {
                String id = own.column(history.columns().versionId().orElseThrow());
                yield distinct + "versions\n  WHERE " + id + " IN (SELECT " + id + " FROM versions GROUP BY " + id
                        + " HAVING count(*) > 1)";
            }
            case IDENTICAL ->
                distinct + "(\n    SELECT " + list + ",\n      lag(ds_end) OVER (" + order + ") = ds_start"
                        + Stream.concat(
                                        Stream.of("ds_deleted"),
                                        history.attributes().stream().map(name -> comparable(name, own.column(name))))
                                .map(value -> "\n        AND (lag(" + value + ") OVER (" + order
                                        + ") IS NOT DISTINCT FROM " + value + ")")
                                .collect(joining())
                        + " AS ds_same\n    FROM " + keyed + ") w\n  WHERE ds_same";
            case STALE_OPEN -> lacking("open_versions", "source_rows");
            case MISSING_KEY -> lacking("source_rows", "open_versions");
            case MISSED_CHANGE ->
                "SELECT " + prefixed("a") + " FROM open_versions a JOIN source_rows b ON " + sameKey("a", "b")
                        + "\n  WHERE a.ds_rank = 1\n  GROUP BY " + prefixed("a") + "\n  HAVING count(CASE WHEN "
                        + sameTracked() + " THEN 1 END) = 0";
            case CLOSED_EDITED, CLOSED_REMOVED ->
                throw new IllegalArgumentException(fault + " lies in no single snapshot");
        };
    }

    private String lacking(String have, String lack) {
        return "SELECT DISTINCT " + prefixed("a") + " FROM " + have + " a LEFT JOIN " + lack + " b ON "
                + sameKey("a", "b") + "\n  WHERE b.ds_row IS NULL";
    }

    private String sameTracked() {
        SourceTable table = source.orElseThrow();
        Map<String, String> names = table.columnsOf(history);
        return table.trackedOf(history).stream()
                .map(name -> "(" + comparable(name, "a." + own.column(name)) + " IS NOT DISTINCT FROM "
                        + comparable(name, "b." + inSource().column(requireNonNull(names.get(name)))) + ")")
                .collect(joining("\n    AND "));
    }

    private String comparable(String name, String value) {
        boolean isMap = Scd2Mapping.find(history.version().schema(), name)
                .filter(field -> field.type().isMapType())
                .isPresent();
        return isMap
                ? Fragment.of(target.sql().template(SqlFunction.COMPARABLE_MAP), Fragment.atom(value))
                        .sql()
                : value;
    }

    private String sourceRows() {
        SourceTable table = source.orElseThrow();
        return ",\nopen_versions AS (\n  SELECT v.*, 1 AS ds_row, rank() OVER (PARTITION BY " + String.join(", ", keys)
                + " ORDER BY ds_start DESC NULLS LAST) AS ds_rank\n  FROM versions v WHERE ds_end IS NULL AND NOT ds_deleted AND "
                + hasKey() + "),\nsource_rows AS (\n  SELECT * FROM (SELECT t.*, 1 AS ds_row, "
                + keyValues(inSource(), table.version(), table.keyOf(history)) + " FROM "
                + name(table.version().table()) + " t) s\n  WHERE " + hasKey() + ")";
    }

    private ValiditySql inSource() {
        return new ValiditySql(
                target.sql(), target.nameOf(source.orElseThrow().version().table()), history.columns());
    }

    /** The closed versions that the table had before a run, and lacks after it. */
    private String rewritten(Comparison run) {
        String columns = history.version().schema().columns().stream()
                .map(field -> comparable(field.name(), own.column(field.name())))
                .collect(joining(", "));
        UnaryOperator<String> at = id -> "SELECT " + columns + "\nFROM " + name(history.table()) + " "
                + target.sql().atSnapshot(id);
        return at.apply(run.a().id()) + "\nWHERE " + own.end() + " IS NOT NULL\n"
                + (target.sql().supports(SqlFeature.EXCEPT_ALL) ? "EXCEPT ALL" : "EXCEPT") + "\n"
                + at.apply(run.b().id());
    }

    /** An expression is copied, as dbt's own is in the engine's SQL already.  */
    private String keyValues(ValiditySql table, Version version, List<String> key) {
        return IntStream.range(0, key.size())
                .mapToObj(i -> Scd2Mapping.find(version.schema(), key.get(i))
                                .map(field -> table.column(field.name()))
                                .orElseGet(() -> target.oneExpression(key.get(i), key.get(i)))
                        + " AS " + keys.get(i))
                .collect(joining(", "));
    }

    private String name(OpenTable table) {
        return target.nameOf(table).sql(target.sql());
    }

    private String hasKey() {
        return keys.size() == 1
                ? keys.get(0) + " IS NOT NULL"
                : keys.stream().map(key -> key + " IS NOT NULL").collect(joining(" OR ", "(", ")"));
    }

    private String prefixed(String alias) {
        return keys.stream().map(key -> alias + "." + key).collect(joining(", "));
    }

    private String sameKey(String left, String right) {
        return keys.stream()
                .map(key -> left + "." + key + " IS NOT DISTINCT FROM " + right + "." + key)
                .collect(joining(" AND "));
    }
}
