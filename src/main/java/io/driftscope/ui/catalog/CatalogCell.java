package io.driftscope.ui.catalog;

import io.driftscope.ui.kit.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TreeCell;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

final class CatalogCell extends TreeCell<CatalogLine> {
    private final CatalogViewModel model;
    private final ObservableValue<String> openTable;

    CatalogCell(CatalogViewModel model, ObservableValue<String> openTable) {
        this.model = model;
        this.openTable = openTable;
        setPrefWidth(0);
        setOnMouseClicked(this::clicked);
    }

    private void clicked(MouseEvent click) {
        if (isEmpty() || click.getButton() != MouseButton.PRIMARY || click.getClickCount() > 1) {
            return;
        }
        boolean onArrow = getDisclosureNode() != null
                && getDisclosureNode().getBoundsInParent().contains(click.getX(), click.getY());
        if (getItem().hasChildren() && !onArrow) {
            getTreeItem().setExpanded(!getTreeItem().isExpanded());
        }
        model.open(getItem());
    }

    @Override
    protected void updateItem(@Nullable CatalogLine line, boolean empty) {
        super.updateItem(line, empty);
        for (CatalogLine.Kind kind : CatalogLine.Kind.values()) {
            Controls.mark(this, kind.name().toLowerCase(Locale.ROOT), line != null && line.kind() == kind);
        }
        Controls.mark(
                this,
                "open",
                line != null
                        && line.kind() == CatalogLine.Kind.TABLE
                        && line.reference().equals(openTable.getValue()));
        setText(line == null ? null : line.name());
        setGraphic(line == null ? null : icon(line));
        setTooltip(line == null || line.detail().isEmpty() ? null : Controls.tooltip(line.detail()));
        boolean removable =
                line != null && (line.kind() == CatalogLine.Kind.CATALOG || line.kind() == CatalogLine.Kind.RECENT);
        List<MenuItem> items = new ArrayList<>();
        if (removable && model.isConfigured(getItem())) {
            items.add(Controls.menuItem("Edit the connection…", () -> model.edit(getItem())));
        }
        if (removable) {
            items.add(Controls.menuItem("Remove", () -> model.forget(getItem())));
        }
        setContextMenu(items.isEmpty() ? null : new ContextMenu(items.toArray(MenuItem[]::new)));
    }

    private static @Nullable Node icon(CatalogLine line) {
        return switch (line.kind()) {
            case CATALOG -> new FontIcon(Feather.DATABASE);
            case TABLE -> new FontIcon(Feather.COLUMNS);
            case RECENT -> new FontIcon(Feather.CLOCK);
            case UNOPENABLE -> new FontIcon(Feather.EYE);
            case ADD -> new FontIcon(Feather.PLUS);
            case PROBLEM -> new FontIcon(Feather.ALERT_CIRCLE);
            case HEADING, NAMESPACE, MESSAGE -> null;
        };
    }
}
