package io.driftscope.segment;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A small sample of the benchmark, held to its targets. */
class PlantedCausesTest {
    @ParameterizedTest
    @CsvSource({"FEW_ROWS, 0.95", "NO_NOISE, 0.95", "NOISE, 0.8"})
    void findsWhatWasPlantedAndNothingElse(Planter.Scenario scenario, double target) {
        Score score = new Score();
        for (int seed = 0; seed < 24; seed++) {
            Planted table = new Planter(seed, scenario).plant(1 + (seed / 2 % 2));
            score.add(table.causes(), table.search());
            assertThat(new Planter(seed, scenario).plant(0).search())
                    .as("seed %d with no cause", seed)
                    .isEmpty();
        }
        assertThat(score.f1()).isGreaterThanOrEqualTo(target);
    }

    @Test
    void findsAnIncidentAmongAFewGiantCells() {
        Score score = new Score();
        for (int seed = 0; seed < 24; seed++) {
            Planted table = new TrafficPlanter(seed).plant(1);
            score.add(table.causes(), table.search());
        }
        assertThat(score.f1()).isGreaterThanOrEqualTo(0.8);
    }
}
