package io.driftscope.testing;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table that has had ten healthy nightly loads, for a test to add a bad one. Every load has 400 sales, 100 in each shop. */
public final class DailySales {
    public static final List<String> SHOPS = List.of("Oslo", "Lima", "Pune", "Cork");

    private static final LocalDate FIRST_DAY = LocalDate.parse("2024-05-01");
    private static final int ROWS = 400;

    private final TestTable table;
    private int days;

    public DailySales(Path folder) {
        table = TestTable.create(
                folder, 2, "sale_id long, sold_at timestamp, shop string, plan string, amount decimal(12,2)");
        while (days < 10) {
            load();
        }
    }

    public TestTable table() {
        return table;
    }

    public long load() {
        return load(Stream::of);
    }

    /** Loads the next day at 02:00 on the day after it, with each sale replaced by what the function makes of it. */
    public long load(Function<Sale, Stream<Sale>> change) {
        List<Row> rows = sales(days).flatMap(change).map(Sale::toRow).toList();
        return nextNight().append(rows);
    }

    /** Lets a day pass, and gives the table as it is about to be written that night. */
    public TestTable nextNight() {
        days++;
        return table.at(FIRST_DAY.plusDays(days).atTime(2, 0).toInstant(ZoneOffset.UTC))
                .summary("app-name", "load_sales");
    }

    /** An hour after the last commit, replaces every stored sale of a shop by what the function makes of it. */
    public long rewrite(String shop, Function<Sale, Stream<Sale>> change) {
        return table.after(Duration.ofHours(1))
                .summary("app-name", "backfill")
                .copyOnWrite(
                        TestTable.where("shop", shop),
                        IntStream.range(0, days)
                                .boxed()
                                .flatMap(DailySales::sales)
                                .filter(sale -> sale.shop().equals(shop))
                                .flatMap(change)
                                .map(Sale::toRow)
                                .toArray(Row[]::new));
    }

    /** The amounts of each shop and day add up to 1,450: ten times each of 10 to 19. */
    public static Stream<Sale> sales(int day) {
        return IntStream.range(0, ROWS)
                .mapToObj(i -> new Sale(
                        (long) day * ROWS + i,
                        FIRST_DAY.plusDays(day).atTime(8, 0).plusMinutes((i * 37L) % 600),
                        SHOPS.get(i % 4),
                        List.of("basic", "plus", "pro").get(i % 3),
                        10 + (i / 4) % 10));
    }

    /** A change that applies to one shop's sales and leaves the others. */
    public static Function<Sale, Stream<Sale>> in(String shop, UnaryOperator<Sale> change) {
        return sale -> Stream.of(sale.shop().equals(shop) ? change.apply(sale) : sale);
    }

    /** One row of the table. */
    public record Sale(
            long id,
            LocalDateTime time,
            String shop,
            String plan,
            @Nullable Integer amount) {
        public Sale withAmount(@Nullable Integer other) {
            return new Sale(id, time, shop, plan, other);
        }

        public Sale times(int factor) {
            return withAmount(amount == null ? null : amount * factor);
        }

        public Sale withPlan(String other) {
            return new Sale(id, time, shop, other, amount);
        }

        public Sale at(LocalDateTime other) {
            return new Sale(id, other, shop, plan, amount);
        }

        public Sale renumbered(String otherShop) {
            return new Sale(id + 1_000_000, time, otherShop, plan, amount);
        }

        public Row toRow() {
            return Row.row(id, time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME), shop, plan, amount);
        }
    }
}
