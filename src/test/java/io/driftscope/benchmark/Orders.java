package io.driftscope.benchmark;

import io.driftscope.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RowDelta;

/**
 * The main table: a file a day, loaded a week at a time. The tag {@code a} is followed by an append, a copy-on-write
 * update of three files and a merge-on-read delete from three more.
 */
final class Orders {
    static final int DAYS = 137;
    static final int ROWS_A_DAY = 438_000;
    static final String COLUMNS =
            "order_id long, order_date date, customer_id long, country string, channel string, product_line string, order_status string, quantity int, net_revenue decimal(12,2)";

    private static final LocalDate LAST_DAY = LocalDate.parse("2026-04-24");

    private Orders() {}

    /** The changes fall on the last days, so tables of any length have the same ones. */
    static void build(Path folder, int days, int rowsADay, PlainDuckDb duckDb) throws IOException, SQLException {
        TestTable table = TestTable.create(folder, 2, COLUMNS).partitionBy("order_date");
        BulkFiles files = new BulkFiles(table.iceberg(), duckDb);
        Map<Integer, DataFile> byAge = new HashMap<>();
        List<DataFile> week = new ArrayList<>();
        for (int age = days; age > 0; age--) {
            byAge.put(age, files.data(day(age, rowsADay, rowsADay), partition(age)));
            week.add(byAge.get(age));
            if (age % 7 == 1) {
                table.appendFiles(week);
                week.clear();
            }
        }
        table.tag("a");
        table.appendFiles(List.of(files.data(day(0, rowsADay, rowsADay / 10), partition(0))));
        OverwriteFiles update = table.iceberg().newOverwrite();
        RowDelta delete = table.iceberg().newRowDelta();
        for (int age = 1; age <= 3; age++) {
            update.deleteFile(byAge.get(age))
                    .addFile(files.data(
                            "SELECT * REPLACE (CAST(CASE WHEN country = 'BR' AND channel = 'web' THEN net_revenue * 0.6 ELSE net_revenue END AS DECIMAL(12, 2)) AS net_revenue) FROM "
                                    + PlainDuckDb.read(List.of(byAge.get(age).location())),
                            partition(age)));
            delete.addDeletes(
                    files.positionDeletes(byAge.get(age + 3), "order_status = 'cancelled' AND country = 'DE'"));
        }
        table.commit(update);
        table.commit(delete);
    }

    private static String partition(int age) {
        return "order_date=" + LAST_DAY.minusDays(age);
    }

    private static String day(int age, int rowsADay, int rows) {
        return rows((2_000L - age) * rowsADay, rows, "DATE '" + LAST_DAY.minusDays(age) + "'");
    }

    /** Orders with consecutive ids, whose other values follow from the id. */
    static String rows(long firstId, long count, String date) {
        return """
                SELECT range AS order_id, %s AS order_date, CAST(hash(range, 1) %% 2000000 AS BIGINT) AS customer_id,
                  ['US','US','US','BR','DE','GB','IN','JP','FR','CA','AU','MX'][CAST(hash(range * 7 + 2) %% 12 AS INT) + 1] AS country,
                  ['web','app','store','partner'][CAST(hash(range * 11 + 3) %% 4 AS INT) + 1] AS channel,
                  ['home','garden','toys','books','sport','audio'][CAST(hash(range * 13 + 4) %% 6 AS INT) + 1] AS product_line,
                  CASE WHEN hash(range * 17 + 5) %% 20 = 0 THEN 'cancelled' ELSE 'paid' END AS order_status,
                  CAST(hash(range * 19 + 6) %% 5 + 1 AS INT) AS quantity,
                  CAST(CAST(hash(range * 23 + 7) %% 30000 AS INT) * 0.01 AS DECIMAL(12, 2)) AS net_revenue
                FROM range(%d, %d)""".formatted(date, firstId, firstId + count);
    }
}
