package io.driftscope.ui;

import static io.driftscope.testing.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.question.Question;
import io.driftscope.store.Destination;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NarrowLayoutTest {
    @TempDir
    Path folder;

    @Test
    void aSmallScreenCutsNoTitleAndCoversNoTab() throws Exception {
        TestTable table = TestTable.create(folder.resolve("orders"), 2, "id long, gross_amount_in_eur long");
        table.append(row(1, 10));
        table.append(row(2, 20));
        Destination orders = Destination.of(table.folder().toString());
        try (TestWindow window = new TestWindow(new Driftscope(folder.resolve("home")), Optional.of(orders))) {
            Question question =
                    window.subject().question().with(Question.Part.METRIC, List.of("sum(gross_amount_in_eur)"));
            window.run(() -> window.context().analysis().ask(question));

            window.resize(1280, 720);
            for (String text : List.of("Δ sum(gross_amount_in_eur)", "+1 row", "Export")) {
                Labeled label = (Labeled) window.find(text);
                assertThat(window.get(() -> ((Text) label.lookup(".text")).getText()))
                        .isEqualTo(text);
            }

            window.resize(1000, 600);
            Bounds lastTab = boundsOf(window, "#evidenceTab");
            Bounds pin = boundsOf(window, "#pin");
            assertThat(pin.getMinX())
                    .as("the buttons do not fit beside the tabs")
                    .isLessThan(lastTab.getMaxX());
            assertThat(pin.intersects(lastTab)).isFalse();
            assertThat(boundsOf(window, "#more").getMaxX()).isLessThanOrEqualTo(1000);

            window.resize(1440, 900);
            assertThat(boundsOf(window, "#pin").getCenterY())
                    .as("the buttons are beside the tabs again")
                    .isBetween(
                            boundsOf(window, "#evidenceTab").getMinY(),
                            boundsOf(window, "#evidenceTab").getMaxY());
        }
    }

    /** Finding lays the window out, and the row of tabs then adapts a moment later. */
    private static Bounds boundsOf(TestWindow window, String query) {
        window.find(query);
        Node node = window.settle().find(query);
        return window.get(() -> node.localToScene(node.getLayoutBounds()));
    }
}
