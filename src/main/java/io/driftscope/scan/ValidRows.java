package io.driftscope.scan;

import io.driftscope.scan.schema.BoundColumn;
import io.driftscope.scan.schema.NameResolver;
import io.driftscope.table.Comparison;
import io.driftscope.table.Scd2Columns;
import io.driftscope.table.Validity;
import io.driftscope.table.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Narrows a history table's relation to the rows that are valid at a version's instant. */
public final class ValidRows {
    private ValidRows() {}

    /** Reads the columns, and for a version with a validity also those that decide it. */
    public static Relation read(
            Version version, List<BoundColumn> columns, Function<List<BoundColumn>, Relation> reader) {
        if (version.validity().isEmpty()) {
            return reader.apply(columns);
        }
        Validity validity = version.validity().get();
        NameResolver names = new NameResolver(new Comparison(version, version));
        List<BoundColumn> all = new ArrayList<>(columns);
        List<String> deciding = new ArrayList<>();
        for (String name : validity.columns().validityColumns()) {
            deciding.add(BoundColumn.slot(all.size()));
            all.add(names.resolve(List.of(name)).b());
        }
        Relation whole = reader.apply(all);
        return new Relation(
                "SELECT * EXCLUDE (" + String.join(", ", deciding) + ") FROM (" + whole.sql() + ") WHERE "
                        + validity.columns().isValidAt(deciding, Long.toString(Scd2Columns.micros(validity.at()))),
                whole::close);
    }
}
