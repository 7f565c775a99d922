package io.driftscope.ui.question;

import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.question.FilterForm;
import io.driftscope.report.Figures;
import io.driftscope.task.Plural;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.SearchList;
import io.driftscope.ui.kit.Showing;
import io.driftscope.ui.task.LatestTask;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.VBox;

/** Picks among a column's values, the commonest first. */
final class ValuesPage implements FilterPage {
    private record Choice(Optional<String> value, long rows) {}

    private final ColumnRoles.Column column;
    private final Set<Optional<String>> picked = new LinkedHashSet<>();
    private final CheckBox excluded = new CheckBox("Leave these out, and keep the rest");
    private final SearchList<Choice> list =
            new SearchList<>("Search the values; Enter ticks one", this::render, this::toggle);
    private List<Choice> choices = List.of();

    ValuesPage(ColumnRoles.Column column, Optional<FilterForm> form, LatestTask<MetricDiff> rowsByValue) {
        this.column = column;
        if (form.orElse(null) instanceof FilterForm.Values values) {
            picked.addAll(values.values());
            excluded.setSelected(values.excluded());
        }
        list.whenEmpty("Listing the values…");
        list.field().textProperty().subscribe(this::search);
        rowsByValue.value().when(Showing.of(list)).subscribe(diff -> diff.ifPresent(this::offer));
        rowsByValue
                .failure()
                .when(Showing.of(list))
                .subscribe(failure -> failure.ifPresent(found -> list.whenEmpty(String.valueOf(found.getMessage()))));
    }

    private void offer(MetricDiff diff) {
        Map<Optional<String>, Long> rows = new LinkedHashMap<>();
        picked.forEach(value -> rows.put(value, 0L));
        diff.groups()
                .forEach(group -> rows.put(
                        Optional.ofNullable(group.key().get(0)),
                        Change.number(group.change(0).after())
                                .map(BigDecimal::longValue)
                                .orElse(0L)));
        choices = rows.entrySet().stream()
                .map(entry -> new Choice(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingLong(Choice::rows).reversed())
                .toList();
        list.whenEmpty("No value matches");
        search();
    }

    private void search() {
        String wanted = list.field().getText().toLowerCase(Locale.ROOT);
        list.offer(
                choices.stream()
                        .filter(choice -> choice.value()
                                .orElse("null")
                                .toLowerCase(Locale.ROOT)
                                .contains(wanted))
                        .toList(),
                !wanted.isEmpty());
    }

    private void toggle(Choice choice) {
        if (!picked.remove(choice.value())) {
            picked.add(choice.value());
        }
        if (list.field().getText().isEmpty()) {
            list.redraw();
        } else {
            list.field().clear();
        }
    }

    private Node render(Choice choice) {
        CheckBox box = new CheckBox(Figures.key(choice.value().orElse(null)));
        box.setMnemonicParsing(false);
        box.setSelected(picked.contains(choice.value()));
        box.setMouseTransparent(true);
        box.setFocusTraversable(false);
        Controls.mark(box, "null", choice.value().isEmpty());
        return Controls.row(box, Controls.spacer(), Controls.rigid(Plural.of(choice.rows(), "row"), "muted", "fine"));
    }

    @Override
    public Node node() {
        return new VBox(8, list, excluded);
    }

    @Override
    public void focus() {
        list.field().requestFocus();
    }

    @Override
    public Optional<FilterForm> form() {
        boolean bare = column.isWhole() || column.isBoolean();
        return picked.isEmpty()
                ? Optional.empty()
                : Optional.of(new FilterForm.Values(column.sql(), List.copyOf(picked), !bare, excluded.isSelected()));
    }
}
