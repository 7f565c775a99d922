package io.driftscope.scd2;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.testing.Driftscope;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SimulatedRunsTest {
    @TempDir
    Path folder;

    static Stream<Arguments> setups() {
        return Stream.of(DbtSimulation.Strategy.values())
                .flatMap(strategy -> Stream.of(DbtSimulation.HardDeletes.values())
                        .flatMap(deletes ->
                                LongStream.of(11, 12).mapToObj(seed -> Arguments.of(strategy, deletes, seed))));
    }

    private Driftscope.Outcome audit(DbtSimulation simulation) {
        return new Driftscope(folder.resolve("home"))
                .run(
                        "scd2",
                        "audit",
                        simulation.writeHistory(folder.resolve("history")).toString(),
                        "--key",
                        "id",
                        "--source",
                        simulation.writeSource(folder.resolve("source")).toString(),
                        "--format",
                        "json");
    }

    @ParameterizedTest
    @MethodSource("setups")
    void aHealthyHistoryHasNoFaultAndHoldsTheSourceAtEachRun(
            DbtSimulation.Strategy strategy, DbtSimulation.HardDeletes deletes, long seed) {
        DbtSimulation simulation = new DbtSimulation(strategy, deletes, new Random(seed));
        Driftscope.Outcome audit = audit(simulation);
        assertThat(audit.status()).as(audit.out()).isZero();

        simulation.truth.forEach((run, plans) -> {
            Map<Integer, String> state = new Driftscope(folder.resolve("home"))
                    .run(
                            "scd2",
                            "state",
                            folder.resolve("history").toString(),
                            "--at",
                            run.toString(),
                            "--format",
                            "csv")
                    .out()
                    .replace("\"", "")
                    .lines()
                    .skip(1)
                    .map(line -> line.split(",", -1))
                    .collect(toMap(cells -> Integer.valueOf(cells[0]), cells -> cells[1]));
            assertThat(state).as("at %s", run).isEqualTo(plans);
        });
    }

    @ParameterizedTest
    @MethodSource("setups")
    void everyPlantedFaultIsFoundAtItsKey(
            DbtSimulation.Strategy strategy, DbtSimulation.HardDeletes deletes, long seed) {
        DbtSimulation simulation = new DbtSimulation(strategy, deletes, new Random(seed));
        List<Integer> live = new ArrayList<>(simulation.source.keySet());
        Collections.shuffle(live, new Random(seed));
        Iterator<Integer> victims = live.iterator();
        Map<String, Integer> planted = new HashMap<>();
        BiConsumer<String, Consumer<DbtSimulation.Stored>> plant = (fault, how) -> {
            planted.put(fault, victims.next());
            how.accept(simulation.open(planted.get(fault)).orElseThrow());
        };
        Instant early = Instant.parse("2020-01-01T00:00:00Z");
        DbtSimulation.Entity other = new DbtSimulation.Entity("other", early);
        plant.accept(
                "multiple-open",
                open -> simulation.versions.add(new DbtSimulation.Stored(
                        open.id(), open.entity(), open.from().plusSeconds(1), null, false, "second")));
        plant.accept(
                "inverted",
                open -> simulation.versions.add(
                        new DbtSimulation.Stored(open.id(), other, early, early.minusSeconds(9), false, "inverted")));
        plant.accept(
                "zero-length",
                open -> simulation.versions.add(
                        new DbtSimulation.Stored(open.id(), other, early, early, false, "instant")));
        plant.accept(
                "overlap",
                open -> simulation.versions.add(new DbtSimulation.Stored(
                        open.id(), other, early, open.from().plusSeconds(1), false, "long")));
        plant.accept(
                "repeated-id",
                open -> simulation.versions.add(
                        new DbtSimulation.Stored(open.id(), other, early, early.plusSeconds(1), false, open.scdId())));
        plant.accept("identical", open -> {
            simulation.replace(open, open.until(open.from().plusSeconds(1)));
            simulation.versions.add(new DbtSimulation.Stored(
                    open.id(), open.entity(), open.from().plusSeconds(1), null, false, "same"));
        });
        plant.accept("stale-open", open -> simulation.source.remove(open.id()));
        plant.accept(
                "missed-change",
                open -> simulation.source.put(
                        open.id(),
                        new DbtSimulation.Entity("unseen", open.entity().updated())));
        plant.accept("missing-key", open -> simulation.versions.removeIf(version -> version.id() == open.id()));
        simulation.versions.add(new DbtSimulation.Stored(-1, other, early, early.plusSeconds(1), false, "keyless"));

        Driftscope.Outcome audit = audit(simulation);

        assertThat(audit.status()).isEqualTo(1);
        JsonNode keys = new Driftscope.Outcome(0, audit.out(), "").json().get("keys");
        String cases = new Driftscope(folder.resolve("home"))
                .run(
                        "scd2",
                        "audit",
                        folder.resolve("history").toString(),
                        "--key",
                        "id",
                        "--source",
                        folder.resolve("source").toString(),
                        "--format",
                        "csv")
                .out();
        assertThat(keys.get("null-key").asInt()).isEqualTo(1);
        planted.forEach((fault, id) -> {
            assertThat(keys.get(fault).asInt()).as("%s in %s", fault, cases).isEqualTo(1);
            assertThat(cases.replace("\"", "").lines())
                    .anyMatch(line -> List.of(line.split(",", -1)).containsAll(List.of(fault, id.toString())));
        });
    }
}
