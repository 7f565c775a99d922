package io.driftscope.ui.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import javafx.fxml.FXMLLoader;
import javafx.scene.Parent;

/** Loads the layout that bears a view's name, with the view as its controller. */
public final class Fxml {
    private Fxml() {}

    public static Parent load(Object view) {
        FXMLLoader loader =
                new FXMLLoader(Fxml.class.getResource("/fxml/" + view.getClass().getSimpleName() + ".fxml"));
        loader.setController(view);
        try {
            Parent root = loader.load();
            // Bindings hold their sources' listeners weakly, so the view must live as long as its nodes.
            root.getProperties().put(Fxml.class, view);
            return root;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
