package io.driftscope.demo;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** A row of {@code raw.customers}. */
record Customer(long id, String country, String segment, String plan, LocalDate signedUp, Instant updated) {
    static final Schema SCHEMA = new Schema(
            List.of(
                    required(1, "customer_id", Types.LongType.get()),
                    optional(2, "country", Types.StringType.get()),
                    optional(3, "segment", Types.StringType.get()),
                    optional(4, "plan", Types.StringType.get()),
                    optional(5, "signup_date", Types.DateType.get()),
                    optional(6, "updated_at", Types.TimestampType.withZone())),
            Set.of(1));

    List<?> values() {
        return List.of(id, country, segment, plan, signedUp, updated.atOffset(ZoneOffset.UTC));
    }

    Customer movedTo(String newPlan, Instant when) {
        return new Customer(id, country, segment, newPlan, signedUp, when);
    }
}
