package io.driftscope.ui.shell;

import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** The places where a feature shows itself beside the question and its answer. */
public interface Workbench {
    /** Left to right. */
    enum Detail {
        DELTAS,
        WHY,
        ROWS,
        SCHEMA,
        FILES,
        SQL,
        VERIFY,
        ENTITIES,
        EVIDENCE
    }

    /**
     * A tab's view is built when it is first selected.
     *
     * @param shown is set to whether the tab is in sight
     * @param badge a count beside the title; empty for none
     */
    void addTab(Detail detail, String title, Supplier<Node> view, BooleanProperty shown, ObservableValue<String> badge);

    void addUnderQuestion(Node line);

    /** Between the question and the headline. */
    void addChart(Node chart);

    /** In the row of the tabs, at its right end. */
    void addAction(Node action);

    /** Takes a tab away, or puts it back, for one that suits only some tables. */
    void offer(Detail detail, boolean offered);

    void select(Detail detail);

    Detail selected();

    /** Lists an action, by its title, in the menu at the end of the row of tabs. */
    void addToMenu(String action);
}
