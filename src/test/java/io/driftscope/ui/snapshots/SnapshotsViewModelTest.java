package io.driftscope.ui.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.table.Comparison;
import io.driftscope.timeline.Run;
import io.driftscope.ui.InlineWindow;
import io.driftscope.ui.OrdersWindow;
import io.driftscope.ui.writers.WritersViewModel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotsViewModelTest {
    private final InlineWindow window;
    private final SnapshotsViewModel model;

    SnapshotsViewModelTest(@TempDir Path folder) {
        window = OrdersWindow.open(folder);
        model = new SnapshotsViewModel(window.context(), new WritersViewModel(window.context()));
    }

    @AfterEach
    void close() {
        window.close();
    }

    @Test
    void clickingARunComparesItWithTheStateBeforeIt() {
        model.show(run(1));
        assertThat(sides()).containsExactly(id(2), id(1));

        model.stepBoth(-1);
        assertThat(sides()).containsExactly(id(1), id(0));
        model.stepBoth(-1);
        assertThat(sides()).containsExactly(id(1), id(0));
    }

    @Test
    void extendingMakesTheOlderSnapshotAWhicheverWasClickedFirst() {
        model.show(run(0));
        model.extendTo(run(2).end());
        assertThat(sides()).containsExactly(id(2), id(0));

        model.show(run(2));
        model.extendTo(run(1).end());
        assertThat(sides()).containsExactly(id(2), id(1));
        assertThat(model.isBetween(run(0).end())).isFalse();

        model.swap();
        assertThat(sides()).containsExactly(id(1), id(2));
    }

    @Test
    void anUnknownReferenceIsReportedAndMovesNothing() {
        model.type(Pin.A, "no_such_tag");
        assertThat(model.problem().getValue()).contains("no_such_tag");
        assertThat(sides()).containsExactly(id(2), id(0));

        model.type(Pin.A, "main~1");
        assertThat(model.problem().getValue()).isEmpty();
        assertThat(sides()).containsExactly(id(1), id(0));
    }

    /** The newest is 0. */
    private Run run(int position) {
        return model.listed().getValue().orElseThrow().runs().get(position);
    }

    private String id(int position) {
        return run(position).end().id();
    }

    private List<String> sides() {
        Comparison shown = window.subject().comparison();
        return List.of(shown.a().id(), shown.b().id());
    }
}
