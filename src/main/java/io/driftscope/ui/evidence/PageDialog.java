package io.driftscope.ui.evidence;

import io.driftscope.report.page.Block;
import io.driftscope.task.Progress;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.PageView;
import io.driftscope.ui.state.Context;
import io.driftscope.ui.task.LatestTask;
import io.driftscope.ui.task.TaskPane;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A page that is written off the FX thread, and then lies over the window. */
public final class PageDialog {
    private PageDialog() {}

    public static void show(Context context, String title, List<Node> buttons, Function<Progress, List<Block>> write) {
        LatestTask<List<Block>> latestTask = context.tasks().latestTask();
        VBox page = new VBox();
        latestTask
                .value()
                .subscribe(blocks ->
                        blocks.ifPresent(found -> page.getChildren().setAll(new PageView(found, context.copier()))));
        TaskPane body = new TaskPane(latestTask, page);
        body.setPrefWidth(850);
        body.setMinHeight(Region.USE_PREF_SIZE);
        context.dialogs().show(new Dialogs.Dialog(title, body, buttons, latestTask::clear));
        latestTask.start(title, (progress, soFar) -> write.apply(progress));
    }
}
