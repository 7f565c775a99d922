package io.driftscope.cli;

import io.driftscope.duckdb.TimeZones;
import io.driftscope.evidence.Moments;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

final class ZoneOption {
    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "For typed and shown times, and for timestamps in SQL, such as Europe/Berlin. Default: UTC.")
    private @Nullable String name;

    Optional<ZoneId> given() {
        return Optional.ofNullable(name).map(TimeZones::parse);
    }

    ZoneId zone() {
        return given().orElse(TimeZones.UTC);
    }

    String format(Instant time) {
        return new Moments(zone()).exact(time);
    }
}
