package io.driftscope.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.table.OpenTable;
import io.driftscope.table.Version;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.RandomHistory;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The writer noted where main stood after each run. The timeline must find that again from the metadata alone. */
class RunsPropertyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void theStateBeforeARunIsWhatMainLastWasOrElseUnknown(long seed) {
        RandomHistory history = RandomHistory.write(folder.resolve("table"), seed, 24);
        OpenTable table = new Driftscope(folder.resolve("home"))
                .wiring()
                .tables()
                .open(history.table().folder().toString());
        Timeline timeline = new Timeline(table);
        List<Long> states = history.mainStates();

        int known = 0;
        for (Run run : RunList.runsIn(timeline.events("main"))) {
            int first = states.indexOf(run.commit().id());
            if (!run.isWrite()
                    || first < 0
                    || history.wasFirstReachedByRollback(run.commit().id())) {
                continue;
            }
            Optional<String> expected = first == 0
                    ? Optional.of(Version.EMPTY)
                    : Optional.of(states.get(first - 1))
                            .filter(history.snapshots()::contains)
                            .map(String::valueOf);
            Optional<String> found = run.before().map(Version::id);
            if (found.isPresent()) {
                known++;
                assertThat(found)
                        .as("before %s, after %s", run, history.steps())
                        .isEqualTo(expected);
            } else {
                assertThat(history.steps())
                        .containsAnyOf(RandomHistory.Step.EXPIRE, RandomHistory.Step.EXPIRE_CLEARING_PARENTS);
            }
        }
        assertThat(known).isGreaterThan(states.size() / 2);
    }
}
