package io.driftscope.testing;

import static io.driftscope.testing.Row.row;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A table with one load of payments a day, and the figures that its rows add up to. */
public final class DailyPayments {
    public static final int LOADS = 14;
    public static final int FAULTY_LOAD = 10;
    private static final LocalDate FIRST_DAY = LocalDate.parse("2024-04-01");
    private static final List<String> PROVIDERS = List.of("adyen", "stripe", "paypal");

    private final TestTable table;
    private final List<Long> snapshots = new ArrayList<>();
    private final long[] sums = new long[LOADS];
    private long lostAmount;
    private int lostRows;

    private DailyPayments(Path folder, boolean faulty) {
        this.table =
                TestTable.create(folder, 2, "payment_id long, paid_at timestamp, day date, psp string, amount long");
        Random random = new Random(5);
        for (int load = 0; load < LOADS; load++) {
            List<Row> rows = new ArrayList<>();
            for (int count = 200 + random.nextInt(12); rows.size() < count; ) {
                String psp = PROVIDERS.get(random.nextInt(PROVIDERS.size()));
                int amount = 40 + random.nextInt(40);
                boolean lost = faulty && load == FAULTY_LOAD && psp.equals("adyen");
                sums[load] += lost ? 0 : amount;
                lostAmount += lost ? amount : 0;
                lostRows += lost ? 1 : 0;
                rows.add(row(
                        (load * 1000) + rows.size(),
                        day(load).atStartOfDay().plusSeconds(random.nextInt(86_400)),
                        day(load),
                        psp,
                        lost ? null : amount));
            }
            snapshots.add(table.at(day(load + 1).atTime(2, 0).toInstant(ZoneOffset.UTC))
                    .append(rows));
        }
    }

    public static DailyPayments healthy(Path folder) {
        return new DailyPayments(folder, false);
    }

    /** In {@link #FAULTY_LOAD}, which is committed on 12 April, the amounts of psp = adyen are NULL. */
    public static DailyPayments withLostAmounts(Path folder) {
        return new DailyPayments(folder, true);
    }

    /** The event day of a load's rows. It is committed at 02:00 on the next. */
    public static LocalDate day(int load) {
        return FIRST_DAY.plusDays(load);
    }

    public Path folder() {
        return table.folder();
    }

    public String snapshot(int load) {
        return snapshots.get(load).toString();
    }

    public long sum(int load) {
        return sums[load];
    }

    public long lostAmount() {
        return lostAmount;
    }

    public int lostRows() {
        return lostRows;
    }
}
