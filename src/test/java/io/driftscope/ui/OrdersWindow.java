package io.driftscope.ui;

import static io.driftscope.testing.Row.row;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;

/** A small table of orders, open in an {@link InlineWindow}, for the tests of view models. */
public final class OrdersWindow {
    private OrdersWindow() {}

    /**
     * Three commits: orders 1 to 3; order 4; then order 2 goes from 20 to 25 and order 3, of 30, is deleted. The window
     * compares the first with the last, asking for {@code sum(amount)} by country: 60 becomes 75.
     */
    public static InlineWindow open(Path folder) {
        TestTable table =
                TestTable.create(folder.resolve("orders"), 2, "id long, country string, channel string, amount long");
        long first = table.append(row(1, "BR", "web", 10), row(2, "DE", "web", 20), row(3, "DE", "app", 30));
        table.append(row(4, "BR", "app", 40));
        table.copyOnWrite(TestTable.where("id", 2L, 3L), row(2, "DE", "web", 25));
        return new InlineWindow(new Driftscope(folder.resolve("home")))
                .openWith(
                        table.folder(),
                        "--from",
                        first,
                        "--to",
                        table.head(),
                        "--metric",
                        "sum(amount)",
                        "--by",
                        "country",
                        "--key",
                        "id");
    }
}
