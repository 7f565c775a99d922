package io.driftscope.findings.shape;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.read.TableRows;
import io.driftscope.findings.read.Workspace;
import io.driftscope.table.Version;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A version's most recent rows, less exact copies, so that the duplicates under investigation cannot disqualify a key. */
final class SampleTable {
    private static final long MAX_ROWS = 30_000;
    /** Wide tables get fewer rows. */
    private static final long MAX_CELLS = 400_000;
    /** An entity recurs if it has a row in one of this many periods before. */
    private static final int RECURRING_PERIODS = 3;

    /**
     * How a column's values are spread. Shares are of the rows that have a value.
     *
     * @param uniqueness the share of different values, in whichever half of the sample has more
     * @param perDay how many different values an event day has, on average
     * @param readability higher for names than for abbreviations, and for those than for numbers
     */
    record Spread(
            long values,
            long distinct,
            double uniqueness,
            double topShare,
            double top30Share,
            double perDay,
            double length,
            double readability) {}

    private final Workspace workspace;
    private final String table;
    private final long rows;
    private final Map<TableColumn, Spread> spreads = new HashMap<>();

    SampleTable(
            Workspace workspace,
            TableRows source,
            Version version,
            List<TableColumn> columns,
            Optional<EventTime> time) {
        this.workspace = workspace;
        long limit = Math.min(MAX_ROWS, MAX_CELLS / Math.max(1, columns.size()));
        this.table = workspace.table(
                "sample",
                Sql.fill(
                        """
                        WITH recent AS (
                            SELECT ${time} AS _time, ${day} AS _day, ${hash} AS _row${columns}
                            FROM (${rows})
                            ORDER BY _time DESC NULLS LAST, _row LIMIT ${limit}
                        )
                        SELECT * FROM (SELECT DISTINCT * FROM recent)
                        JOIN (SELECT _row, ntile(2) OVER (ORDER BY min(_time), _row) AS _half FROM recent GROUP BY _row) USING (_row)""",
                        Map.of(
                                "time",
                                        time.map(event -> event.local(
                                                        event.column().slot()))
                                                .orElse("CAST(NULL AS TIMESTAMP)"),
                                "day", time.map(EventTime::day).orElse("0"),
                                "hash", Slots.hashOf(columns),
                                "columns", Slots.trailing(columns),
                                "rows", source.recent(version, columns, time.map(EventTime::column), limit),
                                "limit", Long.toString(limit))));
        this.rows = workspace.count("FROM " + table);
        readSpreads(columns.stream()
                .filter(column -> column.kind() != TableColumn.Kind.OTHER)
                .toList());
    }

    private void readSpreads(List<TableColumn> columns) {
        if (columns.isEmpty()) {
            return;
        }
        String query = Sql.fill(
                """
                WITH cells AS (SELECT _day, _half, ${values} FROM ${table}),
                counted AS (
                    SELECT _item, _value, count(*) AS n, count(DISTINCT _day) AS days, count_if(_half = 1) AS older
                    FROM cells WHERE _value IS NOT NULL GROUP BY ALL
                )
                SELECT _item, sum(n) AS filled, count(*) AS different,
                    greatest(count_if(older > 0) / nullif(sum(older), 0), count_if(n > older) / nullif(sum(n - older), 0)) AS uniqueness,
                    max(n) / sum(n) AS top, list_sum(max(n, 30)) / sum(n) AS top30,
                    sum(days) / (SELECT greatest(count(DISTINCT _day), 1) FROM ${table}) AS per_day
                FROM counted GROUP BY _item""",
                Map.of(
                        "table",
                        table,
                        "values",
                        Slots.unpivot(columns.stream()
                                .map(column -> "CASE WHEN " + column.slot() + " IS NOT NULL THEN hash(" + column.slot()
                                        + ") END")
                                .toList())));
        Map<TableColumn, double[]> texts = readTexts(columns.stream()
                .filter(column -> column.kind() == TableColumn.Kind.TEXT)
                .toList());
        workspace.query(query, row -> {
            TableColumn column = columns.get(row.getInt("_item"));
            double[] text = texts.getOrDefault(
                    column, new double[] {0, column.kind() == TableColumn.Kind.FRACTIONAL ? -2 : -1});
            return spreads.put(
                    column,
                    new Spread(
                            row.getLong("filled"),
                            row.getLong("different"),
                            Workspace.numberOrZero(row, "uniqueness"),
                            Workspace.numberOrZero(row, "top"),
                            Workspace.numberOrZero(row, "top30"),
                            Workspace.numberOrZero(row, "per_day"),
                            text[0],
                            text[1] - (ColumnNames.isCode(column) ? 0.5 : 0)));
        });
    }

    /** Each column's average length and readability. */
    private Map<TableColumn, double[]> readTexts(List<TableColumn> columns) {
        Map<TableColumn, double[]> texts = new HashMap<>();
        if (!columns.isEmpty()) {
            workspace.query(
                    Sql.fill(
                            """
                            SELECT _item, avg(length(_value)), 1 + avg(
                                least(length(regexp_replace(left(_value, 20), '\\PL', '', 'g')), 6) / 6
                                + CAST(_value <> upper(_value) AS INTEGER)
                                - CAST(regexp_matches(_value, '[0-9_]|://') AS INTEGER)
                                - CAST(length(_value) > 50 AS INTEGER))
                            FROM (SELECT DISTINCT * FROM (SELECT ${values} FROM (FROM ${table} ORDER BY _row LIMIT 300)))
                            WHERE _value IS NOT NULL GROUP BY _item""",
                            Map.of(
                                    "table",
                                    table,
                                    "values",
                                    Slots.unpivot(columns.stream()
                                            .map(column -> Sql.cast(column.slot(), "VARCHAR"))
                                            .toList()))),
                    row -> texts.put(
                            columns.get(row.getInt(1)),
                            new double[] {Workspace.numberOrZero(row, 2), Workspace.numberOrZero(row, 3)}));
        }
        return texts;
    }

    /** It has {@code _time} and {@code _day} besides the slots. */
    String table() {
        return table;
    }

    long rows() {
        return rows;
    }

    Spread spread(TableColumn column) {
        return spreads.getOrDefault(column, new Spread(0, 0, 0, 0, 0, 0, 0, -3));
    }

    Comparator<TableColumn> mostReadableFirst() {
        return Comparator.comparingLong(
                column -> -Math.round(10 * spread(column).readability()));
    }

    /** How many different values each expression has, not counting NULL. */
    long[] distinct(List<String> expressions) {
        long[] counts = new long[expressions.size()];
        if (!expressions.isEmpty()) {
            workspace.query(
                    "SELECT _item, count(DISTINCT _value) FROM (SELECT " + Slots.unpivot(expressions) + " FROM " + table
                            + ") GROUP BY 1",
                    row -> counts[row.getInt(1)] = row.getLong(2));
        }
        return counts;
    }

    /** For each expression, the share of the rows whose value also stands in one of the periods just before theirs. */
    double[] recurrence(String period, List<String> expressions) {
        double[] shares = new double[expressions.size()];
        if (!expressions.isEmpty()) {
            workspace.query(
                    Sql.fill(
                            """
                            WITH numbered AS (SELECT *, dense_rank() OVER (ORDER BY ${period}) AS _period FROM ${table} WHERE _time IS NOT NULL),
                            counted AS (SELECT _item, _value, _period, count(*) AS n FROM (SELECT _period, ${values} FROM numbered) GROUP BY ALL),
                            gaps AS (SELECT *, _period - lag(_period) OVER (PARTITION BY _item, _value ORDER BY _period) AS gap FROM counted)
                            SELECT _item, sum(CASE WHEN gap <= ${periods} THEN n ELSE 0 END) / sum(n) FROM gaps WHERE _period > 2 GROUP BY 1""",
                            Map.of(
                                    "period",
                                    period,
                                    "table",
                                    table,
                                    "values",
                                    Slots.unpivot(expressions),
                                    "periods",
                                    Integer.toString(RECURRING_PERIODS))),
                    row -> shares[row.getInt(1)] = Workspace.numberOrZero(row, 2));
        }
        return shares;
    }
}
