package io.driftscope.ui.snapshots;

import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.ui.kit.Controls;
import java.util.Locale;
import javafx.scene.control.Label;

/** A side of the comparison. */
public enum Pin {
    A,
    B;

    public Version of(Comparison comparison) {
        return this == A ? comparison.a() : comparison.b();
    }

    public Comparison moved(Comparison comparison, Version version) {
        return this == A ? comparison.withA(version) : comparison.withB(version);
    }

    public Label badge() {
        return Controls.rigid(name(), "pin", style());
    }

    public String style() {
        return "pin-" + name().toLowerCase(Locale.ROOT);
    }
}
