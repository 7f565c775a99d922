package io.driftscope.ui.kit;

import java.util.List;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;

/** Ticks any number of names, and keeps the order in which they were ticked. */
public final class CheckList {
    private final ObservableList<String> ticked;
    private final SearchList<String> list =
            new SearchList<>("Search the columns; Enter ticks one", this::render, this::toggle);

    public CheckList(List<String> names, List<String> initial) {
        this.ticked = FXCollections.observableArrayList(initial);
        list.filter(Stream.concat(initial.stream(), names.stream()).distinct().toList(), name -> name, false);
    }

    public Node node() {
        return list;
    }

    public ObservableList<String> ticked() {
        return ticked;
    }

    private void toggle(String name) {
        if (!ticked.remove(name)) {
            ticked.add(name);
        }
        list.field().clear();
        list.redraw();
    }

    private Node render(String name) {
        CheckBox box = new CheckBox(name);
        box.setMnemonicParsing(false);
        box.setSelected(ticked.contains(name));
        box.setMouseTransparent(true);
        box.setFocusTraversable(false);
        return box;
    }
}
