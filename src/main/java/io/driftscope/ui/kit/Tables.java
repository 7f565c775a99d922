package io.driftscope.ui.kit;

import javafx.scene.control.TableView;

/** Tables of a few thousand rows at most, which are held whole. */
public final class Tables {
    private static final double ROW_HEIGHT = 28;

    private Tables() {}

    /** Its columns share the width. */
    public static <T> TableView<T> create(String id, String whenEmpty) {
        TableView<T> table = Controls.styled(new TableView<>(), "grid");
        table.setId(id);
        table.setAccessibleText(id);
        table.setFixedCellSize(ROW_HEIGHT);
        table.setPrefHeight(0);
        table.setPlaceholder(Controls.label(whenEmpty, "muted"));
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        return table;
    }
}
