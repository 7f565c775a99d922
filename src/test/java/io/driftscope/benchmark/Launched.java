package io.driftscope.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A whole run of {@code ./driftscope} in a process of its own. */
record Launched(JsonNode result, long peakMegabytes) {
    static final String SMALL = "-Xmx1g -Ddriftscope.duckdb.memory=2GB";

    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    static ProcessBuilder builder(Bench bench, String javaOptions, List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of("./driftscope"), arguments.stream())
                        .toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment()
                .putAll(Map.of("DRIFTSCOPE_HOME", bench.home().toString(), "DRIFTSCOPE_JAVA_OPTS", javaOptions));
        return builder;
    }

    static Launched run(Bench bench, String javaOptions, Object... arguments) throws IOException, InterruptedException {
        Path output = bench.folder().resolve("result.json");

        Process process = builder(
                        bench,
                        javaOptions,
                        Stream.concat(Stream.of(arguments).map(String::valueOf), Stream.of("--format", "json"))
                                .toList())
                .redirectOutput(output.toFile())
                .start();
        long peak = 0;
        while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, peakKilobytes(process));
        }

        assertThat(process.exitValue())
                .as("the status of %s", List.of(arguments))
                .isLessThan(2);
        return new Launched(new ObjectMapper().readTree(output.toFile()), peak / 1000);
    }

    private static long peakKilobytes(Process process) {
        try {
            return PEAK.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")))
                    .results()
                    .mapToLong(found -> Long.parseLong(found.group(1)))
                    .findFirst()
                    .orElse(0);
        } catch (IOException justEnded) {
            return 0;
        }
    }
}
