package io.driftscope.ui.snapshots;

import io.driftscope.report.Figures;
import io.driftscope.task.Plural;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.ui.kit.SearchList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;

/** Narrows the list to the runs of one writer. */
record WriterPicker(SnapshotsViewModel model) {
    static String title(String name) {
        return name.isEmpty() ? "unknown writers" : Figures.printable(name);
    }

    void showBelow(Node anchor) {
        Map<String, Long> runs = model.runsByWriter();
        Flyout flyout = new Flyout();
        SearchList<String> list = new SearchList<>(
                "Find a writer",
                name -> Controls.row(
                        Controls.label(title(name)),
                        Controls.spacer(),
                        Controls.rigid(Plural.of(runs.getOrDefault(name, 0L), "run"), "muted", "fine")),
                name -> {
                    flyout.hide();
                    model.showWriter(Optional.of(name));
                });
        list.setPrefWidth(300);
        list.filter(List.copyOf(runs.keySet()), WriterPicker::title, true);
        flyout.with(list).showBelow(anchor);
    }
}
