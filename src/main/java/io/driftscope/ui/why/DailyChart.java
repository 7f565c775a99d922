package io.driftscope.ui.why;

import io.driftscope.findings.daily.DailyMetric;
import io.driftscope.report.findings.DailyText;
import io.driftscope.ui.kit.Controls;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;

/** The metric by day. The pointer or the arrow keys choose a day, and a click or Enter asks about that day alone. */
final class DailyChart extends Pane {
    private final DailyMetric daily;
    private final DailyText text;
    private final ObjectProperty<Optional<DailyMetric.Day>> chosen = new SimpleObjectProperty<>(Optional.empty());
    private final Rectangle cursor = Controls.styled(new Rectangle(), "day-cursor");
    private DailyPainter painter;

    DailyChart(DailyMetric daily, DailyText text, Consumer<LocalDate> pick) {
        this.daily = daily;
        this.text = text;
        this.painter = new DailyPainter(daily, text, 0, 0);
        setId("dailyChart");
        getStyleClass().add("daily-chart");
        setMinSize(0, 0);
        setPrefSize(0, 0);
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setAccessibleHelp("The arrow keys go from day to day. Enter narrows the question to that day.");
        Controls.explain(this, "Click a day to narrow the question to it");
        Stream.of(widthProperty(), heightProperty()).forEach(size -> size.subscribe(changed -> paint()));
        chosen.subscribe(day -> showChoice());
        Runnable pickChosen = () -> chosen.get().ifPresent(day -> pick.accept(day.date()));
        setOnMouseMoved(move -> choose(painter.indexAt(move.getX())));
        setOnMouseExited(exit -> chosen.set(Optional.empty()));
        setOnMouseClicked(click -> {
            if (click.getButton() == MouseButton.PRIMARY) {
                choose(painter.indexAt(click.getX()));
                pickChosen.run();
            }
        });
        focusedProperty().subscribe((was, is) -> chosen.set(Optional.empty()));
        setOnKeyPressed(key -> {
            int last = daily.days().size() - 1;
            Optional<Integer> now = chosen.get().map(daily.days()::indexOf);
            switch (key.getCode()) {
                case LEFT -> choose(now.map(index -> Math.max(0, index - 1)).orElse(last));
                case RIGHT -> choose(now.map(index -> Math.min(last, index + 1)).orElse(last));
                case ENTER, SPACE -> pickChosen.run();
                default -> {
                    return;
                }
            }
            key.consume();
        });
    }

    ObservableValue<Optional<DailyMetric.Day>> chosen() {
        return chosen;
    }

    private void choose(int index) {
        chosen.set(Optional.of(index)
                .filter(at -> at >= 0 && at < daily.days().size())
                .map(daily.days()::get));
    }

    private void paint() {
        painter = new DailyPainter(daily, text, getWidth(), getHeight());
        getChildren().setAll(cursor);
        getChildren().addAll(painter.paint());
        showChoice();
    }

    private void showChoice() {
        setAccessibleText(chosen.get().map(text::day).orElseGet(text::summary));
        cursor.setVisible(chosen.get().isPresent());
        chosen.get().ifPresent(day -> {
            cursor.setX(painter.x(daily.days().indexOf(day)) - (painter.pitch() / 2));
            cursor.setWidth(painter.pitch());
            cursor.setHeight(getHeight());
        });
    }
}
