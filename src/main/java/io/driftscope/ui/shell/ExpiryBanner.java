package io.driftscope.ui.shell;

import io.driftscope.ui.kit.Controls;
import javafx.beans.binding.Bindings;
import javafx.scene.layout.VBox;

/** Says that A or B is not the saved one, because that has expired. */
public final class ExpiryBanner extends VBox {
    public ExpiryBanner(ShellViewModel model) {
        setId("expiry");
        managedProperty().bind(Bindings.isNotEmpty(getChildren()));
        model.expiry().subscribe(notice -> {
            getChildren().clear();
            notice.ifPresent(text -> {
                VBox box = Controls.callout("warning", "This is not the comparison that you last saw", text);
                box.getChildren().add(Controls.button("Dismiss", model::dismissExpiry, "link"));
                getChildren().add(box);
            });
        });
    }
}
