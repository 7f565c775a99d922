package io.driftscope.ui.kpi;

import io.driftscope.analysis.kpi.Periods;
import io.driftscope.roles.EventTimes;
import io.driftscope.settings.TableSettings;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Flyout;
import io.driftscope.ui.kit.Form;
import io.driftscope.ui.state.Subject;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** Chooses the two periods between which the metrics' change is shown. */
record PeriodPicker(KpiViewModel model) {
    void showBelow(Node anchor) {
        Subject subject = model.subject();
        Flyout flyout = new Flyout();
        Optional<Periods> now = Periods.in(subject.question());
        Periods shown = now.orElseGet(() -> Periods.week(
                Periods.dayOf(subject.comparison(), subject.question().zone())));
        List<String> columns = Stream.concat(
                        model.context().settings().now().table(subject.table()).get(TableSettings.EVENT_TIME).stream(),
                        EventTimes.candidates(subject.comparison()).stream())
                .distinct()
                .toList();
        ObjectProperty<String> column =
                new SimpleObjectProperty<>(columns.stream().findFirst().orElse(""));
        List<StringProperty> days = Stream.of(
                        shown.current().first(),
                        shown.current().last(),
                        shown.previous().first(),
                        shown.previous().last())
                .<StringProperty>map(day -> new SimpleStringProperty(day.toString()))
                .toList();
        Consumer<Function<List<LocalDate>, Periods>> use = choose -> {
            List<String> typed = days.stream().map(StringProperty::get).toList();
            model.comparePeriods(
                    () -> choose.apply(typed.stream().map(Periods::day).toList()),
                    Optional.of(column.get()).filter(name -> !name.isEmpty()),
                    flyout::hide);
        };
        Form form = new Form();
        form.addChoice("Event time", columns, name -> name, column);
        List<String> titles = List.of("Current period from", "to", "Period before from", "to");
        IntStream.range(0, days.size()).forEach(i -> form.addText(titles.get(i), "day" + i, "2026-04-24", days.get(i)));
        Button off = Controls.button(
                "No periods",
                () -> {
                    flyout.hide();
                    model.dropPeriods();
                },
                "link");
        Controls.show(off, now.isPresent());
        VBox panel = Controls.styled(
                new VBox(
                        Controls.row(
                                Controls.button(
                                        "Week over week", () -> use.accept(typed -> Periods.week(typed.get(1)))),
                                Controls.button(
                                        "Month over month", () -> use.accept(typed -> Periods.month(typed.get(1)))),
                                Controls.spacer(),
                                off),
                        Controls.paragraph("Both end on the last day of the current period.", "muted", "fine"),
                        form,
                        Controls.problem(model.refusal()),
                        Controls.button(
                                "Compare these two ranges",
                                () -> use.accept(typed -> new Periods(
                                        Periods.Kind.RANGES,
                                        new Periods.Days(typed.get(0), typed.get(1)),
                                        new Periods.Days(typed.get(2), typed.get(3)))))),
                "panel");
        panel.setPrefWidth(400);
        flyout.with(panel).showBelow(anchor);
    }
}
