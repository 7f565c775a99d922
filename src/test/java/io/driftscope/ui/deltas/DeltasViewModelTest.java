package io.driftscope.ui.deltas;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.compute.metric.Group;
import io.driftscope.explain.Breakdown;
import io.driftscope.question.Question;
import io.driftscope.ui.InlineWindow;
import io.driftscope.ui.OrdersWindow;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeltasViewModelTest {
    private final InlineWindow window;
    private final DeltasViewModel model;

    DeltasViewModelTest(@TempDir Path folder) {
        window = OrdersWindow.open(folder);
        model = new DeltasViewModel(window.context());
    }

    @AfterEach
    void close() {
        window.close();
    }

    @Test
    void groupsAreSortedByChangeUntilAColumnIsClicked() {
        assertThat(rows()).extracting(group -> group.change(0).signedSize()).containsExactly(40.0, -25.0);

        model.sortBy(GroupOrder.By.KEY, 0);
        model.sortBy(GroupOrder.By.KEY, 0);
        assertThat(rows()).extracting(Group::key).containsExactly(List.of("DE"), List.of("BR"));
    }

    @Test
    void drillingFiltersByTheGroupAndTheTrailLeadsBack() {
        Question before = window.subject().question();
        model.drill(window.answer(), rows().get(1));
        assertThat(window.subject().question().filters()).containsExactly("country = 'DE'");
        assertThat(window.subject().question().dimensions()).containsExactly("channel");
        assertThat(rows()).extracting(group -> group.change(0).signedSize()).containsExactly(-30.0, 5.0);
        assertThat(model.trail()).extracting(DeltasViewModel.Step::label).containsExactly("country = DE");

        model.returnTo(model.trail().get(0));
        assertThat(window.subject().question()).isEqualTo(before);
        assertThat(model.trail()).isEmpty();
    }

    @Test
    void theOverviewWaitsForTheTabAndOutlastsAChangeOfDimension() {
        assertThat(model.overview().result()).isEmpty();
        model.shown().set(true);
        List<Breakdown> overview = model.overview().result().orElseThrow();
        assertThat(overview)
                .extracting(breakdown -> breakdown.dimension().text())
                .contains("country", "channel");

        window.context().analysis().ask(window.subject().question().with(Question.Part.DIMENSION, List.of("channel")));
        assertThat(model.overview().result()).containsSame(overview);
    }

    private List<Group> rows() {
        return model.sheet().result().orElseThrow().rows();
    }
}
