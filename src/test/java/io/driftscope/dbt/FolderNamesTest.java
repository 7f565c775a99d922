package io.driftscope.dbt;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderNamesTest {
    private @TempDir Path folder;

    private static String model(String schema, String name, String config) {
        return "'model.p.%1$s_%2$s': {'name': '%1$s_%2$s', 'schema': '%1$s', 'alias': '%2$s', 'config': {%3$s}}"
                .formatted(schema, name, config);
    }

    @ParameterizedTest
    @CsvSource({
        "sales/orders-HEX, sales_orders",
        "sales/orders__dbt_tmp-HEX, sales_orders",
        "sales.db/orders__dbt_tmp, sales_orders",
        "finance.db/orders_UUID, finance_orders",
        "sales/orders/UUID, sales_orders",
        "sales/orders__ha/UUID, sales_orders",
        "tables/refunds/UUID, sales_refunds",
        "DB/FINANCE/ORDERS.x7Kp2QaZ, finance_orders",
        "_dbt/sales/refunds/v2.Ab12Cd34, sales_refunds",
        "elsewhere/fixed, finance_ledger",
        "sales/visits__ha/UUID, sales_visits__ha",
        "sales/visits/UUID, sales_visits",
        "sales/orders__dbt_backup,",
        "sales/orders.archived,",
        "sales/orders.20260101,",
        "sales/orders_v2,",
        "tables/orders/UUID,",
        "finance/refunds,",
        "tables/finance/UUID,",
        "sales/orders/UUID/UUID,"
    })
    void findsTheModelOfAFolderOrNone(String path, String expected) {
        Targets targets = new Targets(folder.resolve("target"));
        targets.manifest(
                "run",
                String.join(
                        ", ",
                        model("sales", "orders", ""),
                        model("finance", "orders", ""),
                        model("sales", "finance", ""),
                        model("sales", "refunds", "'base_location_subpath': 'v2'"),
                        model(
                                "finance",
                                "ledger",
                                "'external_location': '"
                                        + folder.resolve("elsewhere/fixed")
                                                .toString()
                                                .replace('\\', '/') + "/'"),
                        model("sales", "visits", ""),
                        model("sales", "visits__ha", "")),
                "");
        TestTable table = TestTable.create(
                folder.resolve(
                        path.replace("HEX", "ab12".repeat(8)).replace("UUID", "3f0c2a9e-5b7d-4c1e-8a6f-0b2d4e6c8a1f")),
                2,
                "id long");
        table.append(row(1));

        Optional<DbtTable> found = targets.load()
                .forTable(new Driftscope(folder.resolve("home"))
                        .wiring()
                        .tables()
                        .open(table.folder().toString()));

        assertThat(found.map(model -> model.node().name())).isEqualTo(Optional.ofNullable(expected));
    }
}
