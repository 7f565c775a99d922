package io.driftscope.ui.kit;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** A text field above a list, controlled from the field: the arrows move, and Enter chooses. */
public final class SearchList<T> extends VBox {
    private final TextField field = new TextField();
    private final ListView<T> list = Controls.styled(new ListView<>(), "choices");

    public SearchList(String prompt, Function<T, Node> render, Consumer<T> onChosen) {
        getStyleClass().add("search-list");
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        list.setFocusTraversable(false);
        list.setPlaceholder(Controls.label("Nothing matches", "muted"));
        list.setCellFactory(view -> {
            ListCell<T> cell = Cells.of(render);
            cell.setOnMouseClicked(click -> Optional.ofNullable(cell.getItem()).ifPresent(onChosen));
            return cell;
        });
        field.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.UP || key.getCode() == KeyCode.DOWN) {
                highlight(list.getSelectionModel().getSelectedIndex() + (key.getCode() == KeyCode.UP ? -1 : 1));
                key.consume();
            } else if (key.getCode() == KeyCode.ENTER && highlighted().isPresent()) {
                key.consume();
                onChosen.accept(highlighted().orElseThrow());
            }
        });
        getChildren().addAll(field, Controls.growing(list));
    }

    public TextField field() {
        return field;
    }

    public void offer(List<T> choices, boolean highlightFirst) {
        list.getItems().setAll(choices);
        highlight(highlightFirst ? 0 : -1);
    }

    /** Offers those of the choices whose title contains what is typed. A space also matches an underscore. */
    public void filter(List<T> choices, Function<T, String> title, boolean highlightUntyped) {
        field.textProperty()
                .subscribe(typed -> offer(
                        choices.stream()
                                .filter(choice -> folded(title.apply(choice)).contains(folded(typed)))
                                .toList(),
                        highlightUntyped || !typed.isEmpty()));
    }

    private static String folded(String text) {
        return text.strip().replace(' ', '_').toLowerCase(Locale.ROOT);
    }

    public void redraw() {
        list.refresh();
    }

    public void whenEmpty(String message) {
        list.setPlaceholder(Controls.paragraph(message, "muted"));
    }

    public Optional<T> highlighted() {
        return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
    }

    private void highlight(int index) {
        if (index < 0) {
            list.getSelectionModel().clearSelection();
        } else if (index < list.getItems().size()) {
            list.getSelectionModel().select(index);
        }
        list.scrollTo(Math.max(0, index - 4));
    }
}
