package io.driftscope.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineTest {
    @TempDir
    Path folder;

    private TestTable table;
    private final Map<Long, String> names = new HashMap<>();

    @BeforeEach
    void start() {
        table = TestTable.create(folder.resolve("table"), 2, "id long");
    }

    private long commit(String name) {
        long id = table.appendFiles(List.of());
        names.put(id, name);
        return id;
    }

    private Timeline timeline() {
        return new Timeline(new Driftscope(folder.resolve("home"))
                .wiring()
                .tables()
                .open(table.folder().toString()));
    }

    private List<String> lines(List<Event> events) {
        return events.stream()
                .map(event -> {
                    if (!(event instanceof Event.Ran ran)) {
                        return "gap";
                    }
                    Run run = ran.run();
                    return run.isRollback()
                            ? names.get(Long.valueOf(run.start().id())) + " back to "
                                    + names.get(run.commit().id())
                            : names.get(run.commit().id()) + (run.commit().rolledBack() ? " (undone)" : "");
                })
                .toList();
    }

    private Lineage lineage(long a, long b) {
        return Lineage.of(
                new References(timeline().table(), ZoneOffset.UTC).compare(Optional.of("" + a), Optional.of("" + b)));
    }

    @Test
    void mainShowsWhatWasRolledBackAndABranchDoesNot() {
        long a = commit("a");
        commit("b");
        commit("c");
        table.rollBackTo(a);
        commit("d");
        table.branch("audit").on("audit");
        commit("e");

        assertThat(lines(timeline().events("main")))
                .containsExactly("d", "c back to a", "c (undone)", "b (undone)", "a");
        assertThat(lines(timeline().events("audit"))).containsExactly("e", "d", "a");
        assertThat(timeline().allEvents()).hasSize(6);
        assertThat(timeline().branches()).containsExactly("main", "audit");
        assertThatThrownBy(() -> timeline().events("nope")).hasMessageContaining("no branch \"nope\"");
    }

    @Test
    void aRollbackThatIsItselfUndoneAbandonsNothing() {
        long a = commit("a");
        long b = commit("b");
        table.rollBackTo(a).rollBackTo(b);

        assertThat(lines(timeline().events("main"))).containsSubsequence("b back to a", "b", "a");
    }

    @Test
    void publishingABranchIsNoRollback() {
        commit("a");
        table.branch("audit").on("audit");
        commit("b");
        commit("c");
        table.iceberg().manageSnapshots().fastForwardBranch("main", "audit").commit();

        assertThat(lines(timeline().events("main"))).containsExactly("c", "b", "a");
    }

    @Test
    void aTagBeyondAnExpiredStretchStillShowsAndStandsInAsTheParent() {
        long a = commit("a");
        table.tag("kept");
        long b = commit("b");
        commit("c");
        table.expire(b);

        assertThat(lines(timeline().events("main"))).containsExactly("c", "gap", "a");
        assertThat(timeline().latestChange().a().id()).isEqualTo("" + a);
    }

    @Test
    void aBusyTableOpensOnItsLastHour() {
        List<Long> ids = IntStream.range(0, 33)
                .mapToObj(n -> table.at(TestTable.START.plusSeconds(120L * n)).appendFiles(List.of()))
                .toList();

        assertThat(timeline().latestChange().a().id()).isEqualTo("" + ids.get(2));
    }

    @Test
    void lineageTellsARollbackFromAGap() {
        long a = commit("a");
        long undone = commit("b");
        table.rollBackTo(a);
        long c = commit("c");
        long d = commit("d");
        assertThat(List.of(lineage(a, d), lineage(d, d), lineage(d, a), lineage(undone, d)))
                .containsExactly(Lineage.ANCESTOR, Lineage.ANCESTOR, Lineage.DESCENDANT, Lineage.DIVERGED);

        table.expire(c);
        assertThat(lineage(a, d)).isEqualTo(Lineage.HIDDEN);
        assertThat(lineage(d, a)).isEqualTo(Lineage.DESCENDANT);
    }
}
