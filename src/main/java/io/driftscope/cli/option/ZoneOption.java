package io.driftscope.cli.option;

import io.driftscope.duckdb.TimeZones;
import io.driftscope.report.Moments;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

public final class ZoneOption {
    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "For typed and shown times, and for timestamps in SQL, such as Europe/Berlin. Default: UTC.")
    private @Nullable String name;

    Optional<ZoneId> given() {
        return Optional.ofNullable(name).map(TimeZones::parse);
    }

    public ZoneId zone() {
        return given().orElse(TimeZones.UTC);
    }

    public String format(Instant time) {
        return new Moments(zone()).exact(time);
    }
}
