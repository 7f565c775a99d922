package io.driftscope.ui.evidence;

import io.driftscope.evidence.page.Block;
import io.driftscope.task.Progress;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.kit.Dialogs;
import io.driftscope.ui.kit.Lane;
import io.driftscope.ui.kit.LanePane;
import io.driftscope.ui.kit.PageView;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A page that is written off the FX thread, and then lies over the window. */
public final class PageDialog {
    private PageDialog() {}

    public static void show(Context context, String title, List<Node> buttons, Function<Progress, List<Block>> write) {
        Lane<List<Block>> lane = context.tasks().lane();
        VBox page = new VBox();
        lane.value()
                .subscribe(blocks ->
                        blocks.ifPresent(found -> page.getChildren().setAll(new PageView(found, context.copier()))));
        LanePane body = new LanePane(lane, page);
        body.setPrefWidth(850);
        body.setMinHeight(Region.USE_PREF_SIZE);
        context.dialogs().show(new Dialogs.Dialog(title, body, buttons, lane::clear));
        lane.start(title, (progress, soFar) -> write.apply(progress));
    }
}
