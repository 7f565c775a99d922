package io.driftscope.ui.kit;

import io.driftscope.report.ControlCharacters;
import io.driftscope.secrets.CredentialMask;
import java.util.List;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ChangeListener;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.text.Text;
import javafx.stage.Window;
import org.fxmisc.richtext.GenericStyledArea;
import org.jspecify.annotations.Nullable;

/**
 * Escapes the control characters, and masks the credentials of addresses, in every label and text of every window, menu and tooltip, so that no view has to
 * remember to. Editors are left alone, as their text is the user's input.
 */
public final class SafeText {
    private static final ChangeListener<@Nullable String> TEXT =
            (property, old, text) -> escape((StringProperty) property);
    private static final ListChangeListener<Node> CHILDREN = change -> {
        while (change.next()) {
            List.copyOf(change.getAddedSubList()).forEach(SafeText::watch);
        }
    };
    private static final ListChangeListener<Window> WINDOWS = change -> {
        while (change.next()) {
            change.getAddedSubList().stream()
                    .filter(window -> window.getScene() != null)
                    .forEach(window -> watch(window.getScene().getRoot()));
        }
    };

    private SafeText() {}

    /** Covers the windows that are shown from now on. */
    public static void install() {
        Window.getWindows().removeListener(WINDOWS);
        Window.getWindows().addListener(WINDOWS);
    }

    private static void watch(Node node) {
        if (node instanceof TextInputControl
                || node instanceof GenericStyledArea<?, ?, ?>
                || node.getProperties().put(SafeText.class, true) != null) {
            return;
        }
        // Where a label's text is bound and cannot be set, the Text in its skin still can.
        if (node instanceof Labeled label) {
            watch(label.textProperty());
        } else if (node instanceof Text text) {
            watch(text.textProperty());
        }
        if (node instanceof Parent parent) {
            parent.getChildrenUnmodifiable().addListener(CHILDREN);
            List.copyOf(parent.getChildrenUnmodifiable()).forEach(SafeText::watch);
        }
    }

    private static void watch(StringProperty text) {
        text.addListener(TEXT);
        escape(text);
    }

    private static void escape(StringProperty property) {
        String text = property.get();
        if (text != null && !property.isBound()) {
            property.set(ControlCharacters.escaped(CredentialMask.inAddresses(text)));
        }
    }
}
