package io.driftscope.verify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Driftscope;
import java.util.List;
import java.util.stream.Stream;

/** Reads the JSON of {@code verify}, whether or not the engine agreed. */
final class Verdicts {
    private Verdicts() {}

    static Driftscope.Outcome verify(Driftscope driftscope, Object table, String engine, List<String> options) {
        return driftscope.run(Stream.concat(
                        Stream.of("verify", table.toString(), "--engine", engine, "--format", "json"), options.stream())
                .toArray(String[]::new));
    }

    static JsonNode json(Driftscope.Outcome outcome) {
        return new Driftscope.Outcome(outcome.status() == 1 ? 0 : outcome.status(), outcome.out(), outcome.err())
                .json();
    }

    static String account(Driftscope.Outcome outcome) {
        return outcome.status() == 2
                ? outcome.err()
                : json(outcome).at("/verification/differences").toString();
    }

    static void assertVerified(String label, Driftscope.Outcome outcome) {
        assertThat(outcome.status()).as("%s: %s", label, account(outcome)).isZero();
        assertThat(outcome.json().at("/verdict").asText()).as(label).isEqualTo("verified");
    }
}
