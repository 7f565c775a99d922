package io.driftscope.findings.detect.series;

import io.driftscope.testing.Row;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A small time series: what six regions sold on each day, with a running total and a level. */
final class RegionSales {
    static final String COLUMNS = "day date, code int, region string, orders long, orders_to_date long, price double";
    static final List<String> REGIONS = List.of("North", "South", "East", "West", "Coast", "Hills");
    /** The first load brings this many days, and each later one a day more. */
    static final int OPENING_DAYS = 30;
    /** The day that the faults begin on. Two more follow it. */
    static final int BAD_DAY = 35;

    static final int LAST_DAY = BAD_DAY + 2;

    /** One row, to be spoilt at will. */
    static final class Sale {
        final int day;

        @Nullable
        LocalDate date;

        int code;
        String region;

        @Nullable
        Long orders;

        long toDate;
        double price;

        Sale(int day, int region) {
            this.day = day;
            this.date = date(day);
            this.code = region + 1;
            this.region = REGIONS.get(region);
            this.orders = orders(day, region);
            this.toDate = IntStream.rangeClosed(0, day)
                    .mapToLong(each -> orders(each, region))
                    .sum();
            this.price = 10 + region + new Random(-31L * day - region).nextInt(20) / 100.0;
        }

        boolean is(String name, int on) {
            return region.equals(name) && day == on;
        }

        Row row() {
            return Row.row(date == null ? null : date.toString(), code, region, orders, toDate, price);
        }
    }

    private RegionSales() {}

    static LocalDate date(int day) {
        return LocalDate.of(2024, 4, 1).plusDays(day);
    }

    static Instant nightAfter(int day) {
        return date(day + 1).atTime(2, 0).toInstant(ZoneOffset.UTC);
    }

    static long orders(int day, int region) {
        double weekend = date(day).getDayOfWeek().getValue() > 5 ? 0.6 : 1;
        return Math.round(
                200 * (region + 1) * weekend * (0.9 + 0.2 * new SplittableRandom(100L * day + region).nextDouble()));
    }

    /**
     * Rebuilds the table every night.
     *
     * @param fault given the newest day and all rows up to it, changes those in place
     */
    static TestTable rebuilt(Path folder, BiConsumer<Integer, List<Sale>> fault) {
        TestTable table = TestTable.create(folder, 2, COLUMNS);
        for (int newest = OPENING_DAYS - 1; newest <= LAST_DAY; newest++) {
            List<Sale> sales = new ArrayList<>();
            for (int day = 0; day <= newest; day++) {
                for (int region = 0; region < REGIONS.size(); region++) {
                    sales.add(new Sale(day, region));
                }
            }
            fault.accept(newest, sales);
            table.at(nightAfter(newest)).rebuild(sales.stream().map(Sale::row).toList());
        }
        return table;
    }
}
