package io.driftscope.ui.why;

import io.driftscope.explain.Explanation;
import io.driftscope.report.Figures;
import io.driftscope.report.explain.ExplanationPhrases;
import io.driftscope.roles.EventTimes;
import io.driftscope.task.Plural;
import io.driftscope.ui.desktop.Desktop;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.state.Subject;
import io.driftscope.ui.task.LatestTask;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Side;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;

/** What the explanation rests on, each with a menu to change it: the key, the event time and dbt's artifacts. */
final class BasisBar extends HBox {
    private final WhyViewModel model;
    private final MenuButton key = menu("whyKey");
    private final MenuButton eventTime = menu("whyEventTime");
    private final MenuButton dbt = menu("whyDbt");

    BasisBar(WhyViewModel model) {
        this.model = model;
        getStyleClass().addAll("row", "basis-bar");
        getChildren().addAll(key, eventTime, dbt);
        model.explanation().phase().subscribe(phase -> show());
    }

    private static MenuButton menu(String id) {
        MenuButton menu = Controls.styled(new MenuButton(), "flat", "small");
        menu.setMnemonicParsing(false);
        menu.setPopupSide(Side.TOP);
        menu.setId(id);
        return menu;
    }

    private void show() {
        Optional<Subject> subject = model.context().analysis().current();
        setVisible(subject.isPresent()
                && !model.explanation().is(LatestTask.Phase.IDLE)
                && !model.explanation().is(LatestTask.Phase.RUNNING));
        if (!isVisible()) {
            return;
        }
        Optional<Explanation> found = model.explanation().result();
        key.setText("Key"
                + found.map(explanation -> ": " + new ExplanationPhrases(explanation).key())
                        .orElse(""));
        eventTime.setText("Event time"
                + found.map(explanation -> ": " + new ExplanationPhrases(explanation).eventTime())
                        .orElse(""));
        dbt.setText(found.flatMap(Explanation::dbt)
                .map(facts -> Figures.printable(facts.title()))
                .orElse("dbt"));
        key.getItems()
                .setAll(Controls.menuItem("Infer the key", () -> model.useKey(List.of())), new SeparatorMenuItem());
        subject.orElseThrow().columns().columns().stream()
                .filter(column -> column.type().isPrimitiveType())
                .forEach(column -> key.getItems().add(keyItem(column.name())));
        eventTime
                .getItems()
                .setAll(Controls.menuItem("Infer the event time", () -> model.useEventTime(Optional.empty())));
        EventTimes.candidates(subject.get().comparison())
                .forEach(name ->
                        eventTime.getItems().add(Controls.menuItem(name, () -> model.useEventTime(Optional.of(name)))));
        Desktop desktop = model.context().window().desktop();
        dbt.getItems()
                .setAll(
                        Controls.menuItem(
                                "Add a target folder…",
                                () -> desktop.chooseFolder("dbt's target folder, or a folder of several")
                                        .ifPresent(model.writers()::addDbt)),
                        Controls.menuItem(
                                "Add a zip of target folders…",
                                () -> desktop.chooseFile("A zip of dbt's artifacts")
                                        .ifPresent(model.writers()::addDbt)));
        int folders = model.writers().dbtFolders().size();
        if (folders > 0) {
            dbt.getItems().add(Controls.menuItem("Forget " + Plural.of(folders, "folder"), model.writers()::forgetDbt));
        }
    }

    private MenuItem keyItem(String column) {
        List<String> now = model.key();
        CheckMenuItem item = new CheckMenuItem(column);
        item.setMnemonicParsing(false);
        item.setSelected(now.contains(column));
        item.setOnAction(event -> model.useKey(
                now.contains(column)
                        ? now.stream().filter(other -> !other.equals(column)).toList()
                        : Stream.concat(now.stream(), Stream.of(column)).toList()));
        return item;
    }
}
