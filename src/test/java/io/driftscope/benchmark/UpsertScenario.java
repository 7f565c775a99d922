package io.driftscope.benchmark;

import static io.driftscope.benchmark.Scoreboard.time;

import io.driftscope.compute.HistoryQuery;
import io.driftscope.compute.MetricHistory;
import io.driftscope.compute.TableSession;
import io.driftscope.table.Version;
import io.driftscope.task.Progress;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;

/** A million rows, and then a day of upserts by equality deletes: 200 rows a minute. */
record UpsertScenario(Bench bench, Scoreboard board) {
    private static final int COMMITS = 1440;
    private static final int ROWS = 1_000_000;
    private static final int SAMPLED_EVERY = 120;

    void run() throws Exception {
        Path table = bench.table("upserts", this::build);
        List<Integer> sampled = IntStream.range(0, COMMITS / SAMPLED_EVERY)
                .mapToObj(i -> (i * SAMPLED_EVERY) + (SAMPLED_EVERY / 2))
                .toList();
        Scoreboard.Timed<List<String>> ours = time(() -> {
            TableSession session = bench.fresh(table);
            return () -> {
                List<Version> versions = Bench.everySnapshot(session);
                MetricHistory history = new HistoryQuery(session, Bench.pair(session, "main", "main"), Bench.REVENUE)
                        .at(versions, HistoryQuery.Pace.AT_ONCE, Progress.silent());
                return sampled.stream()
                        .map(commit -> history.value(versions.get(commit), 0))
                        .toList();
            };
        });
        Scoreboard.Timed<List<String>> scans = time(() -> () -> {
            List<String> sums = new ArrayList<>();
            for (int commit : sampled) {
                sums.addAll(bench.duckDb().rows(scan(table, commit)));
            }
            return sums;
        });
        board.faster(
                "A day of upserts: the metric at every snapshot",
                ours,
                "DuckDB, a scan for each (12 timed, scaled to 1,440)",
                new Scoreboard.Timed<>(scans.answer(), scans.millis() * SAMPLED_EVERY),
                20);
    }

    /** Commit n wrote its deletes to file 2n − 1, and its rows to file 2n. */
    private static String scan(Path table, int commit) {
        Function<IntStream, String> read =
                numbers -> "(SELECT *, CAST(parse_filename(filename, true) AS INT) AS file FROM "
                        + PlainDuckDb.read(numbers.mapToObj(n ->
                                        table.resolve("data/" + n + ".parquet").toString())
                                .toList())
                        + ")";
        return "SELECT sum(net_revenue) FROM "
                + read.apply(IntStream.rangeClosed(0, commit).map(n -> 2 * n)) + " d ANTI JOIN "
                + read.apply(IntStream.rangeClosed(1, commit).map(n -> (2 * n) - 1))
                + " x ON d.order_id = x.order_id AND x.file > d.file";
    }

    private void build(Path folder) throws Exception {
        Table table = TestTable.create(folder, 2, Orders.COLUMNS).iceberg();
        BulkFiles files = new BulkFiles(table, bench.duckDb());
        Transaction day = table.newTransaction();
        day.newAppend()
                .appendFile(files.data(Orders.rows(0, ROWS, "DATE '2026-04-24'"), ""))
                .commit();
        for (int minute = 1; minute <= COMMITS; minute++) {
            String keys = "SELECT DISTINCT CAST(hash(range, " + minute + ") % " + ROWS
                    + " AS BIGINT) AS order_id FROM range(200)";
            day.newRowDelta()
                    .addDeletes(files.equalityDeletes(keys, "order_id"))
                    .addRows(files.data(
                            "SELECT k.order_id, r.* EXCLUDE (order_id) FROM (" + keys + ") k, ("
                                    + Orders.rows(minute, 1, "DATE '2026-04-24'") + ") r",
                            ""))
                    .commit();
        }
        day.commitTransaction();
    }
}
