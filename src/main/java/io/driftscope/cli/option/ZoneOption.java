package io.driftscope.cli.option;

import io.driftscope.duckdb.TimeZones;
import io.driftscope.report.Moments;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

public final class ZoneOption {
    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "For typed and shown times, and for timestamps in SQL, such as Europe/Berlin. Default: UTC.")
    private @Nullable String name;

    boolean isGiven() {
        return name != null;
    }

    public ZoneId zone() {
        return name == null ? TimeZones.UTC : TimeZones.parse(name);
    }

    public String format(Instant time) {
        return new Moments(zone()).exact(time);
    }
}
