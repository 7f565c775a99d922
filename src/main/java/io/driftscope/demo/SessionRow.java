package io.driftscope.demo;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A row of {@code analytics.sessions}. An anonymous visit has no customer. */
record SessionRow(
        long id,
        @Nullable Long customerId,
        Instant started,
        String device,
        String source,
        int pageViews,
        double durationSeconds) {
    static final Schema SCHEMA = new Schema(
            List.of(
                    required(1, "session_id", Types.LongType.get()),
                    optional(2, "customer_id", Types.LongType.get()),
                    required(3, "session_date", Types.DateType.get()),
                    optional(4, "started_at", Types.TimestampType.withZone()),
                    optional(5, "device", Types.StringType.get()),
                    optional(6, "traffic_source", Types.StringType.get()),
                    optional(7, "page_views", Types.IntegerType.get()),
                    optional(8, "duration_seconds", Types.DoubleType.get())),
            Set.of(1));

    List<?> values() {
        OffsetDateTime utc = started.atOffset(ZoneOffset.UTC);
        return Arrays.asList(id, customerId, utc.toLocalDate(), utc, device, source, pageViews, durationSeconds);
    }
}
