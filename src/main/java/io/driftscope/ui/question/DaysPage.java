package io.driftscope.ui.question;

import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.question.FilterForm;
import io.driftscope.report.Moments;
import io.driftscope.task.UserException;
import io.driftscope.ui.kit.Controls;
import io.driftscope.ui.kit.Showing;
import io.driftscope.ui.task.LatestTask;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.DatePicker;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Picks a range of days. The shortcuts count back from the last day that has data. */
final class DaysPage implements FilterPage {
    private final ColumnRoles.Column column;
    private final DatePicker first = picker("First day");
    private final DatePicker last = picker("Last day");
    private final FlowPane shortcuts = new FlowPane(6, 6);
    private final Label extent = Controls.label("Looking for the days that have data…", "muted", "fine");

    DaysPage(ColumnRoles.Column column, Optional<FilterForm> form, LatestTask<MetricDiff> rowsByDay) {
        this.column = column;
        if (form.orElse(null) instanceof FilterForm.Days days) {
            first.setValue(days.first().orElse(null));
            last.setValue(days.last().orElse(null));
        }
        rowsByDay.value().when(Showing.of(extent)).subscribe(diff -> diff.ifPresent(this::offerShortcuts));
        rowsByDay
                .failure()
                .when(Showing.of(extent))
                .subscribe(failure -> failure.ifPresent(found -> extent.setText(found.problem())));
    }

    private void offerShortcuts(MetricDiff diff) {
        List<LocalDate> days = diff.groups().stream()
                .map(group -> String.valueOf(group.key().get(0)))
                .filter(key -> key.matches("\\d{4}-\\d\\d-\\d\\d"))
                .map(LocalDate::parse)
                .toList();
        if (days.isEmpty()) {
            extent.setText("No row has a value here.");
            return;
        }
        LocalDate end = Collections.max(days);
        extent.setText("There is data for " + Moments.range(Collections.min(days), end) + ".");
        shortcuts
                .getChildren()
                .setAll(
                        shortcut("Last day", end, end),
                        shortcut("Last 7 days", end.minusDays(6), end),
                        shortcut("Last 30 days", end.minusDays(29), end),
                        shortcut("Month to date", end.withDayOfMonth(1), end));
    }

    private Button shortcut(String title, LocalDate from, LocalDate to) {
        return Controls.button(
                title,
                () -> {
                    first.setValue(from);
                    last.setValue(to);
                },
                "small");
    }

    private static DatePicker picker(String prompt) {
        DatePicker picker = new DatePicker();
        picker.setPromptText(prompt);
        picker.setAccessibleText(prompt);
        picker.setConverter(
                new javafx.util.converter.LocalDateStringConverter(
                        DateTimeFormatter.ISO_LOCAL_DATE, DateTimeFormatter.ISO_LOCAL_DATE) {
                    /** A DatePicker silently restores its old value when it cannot parse the text. */
                    @Override
                    public @Nullable LocalDate fromString(String text) {
                        return parse(text).orElse(text.isBlank() ? null : picker.getValue());
                    }
                });
        return picker;
    }

    private static Optional<LocalDate> parse(String text) {
        try {
            return Optional.of(LocalDate.parse(
                    text.strip().replaceAll("[/.]", "-"),
                    DateTimeFormatter.ofPattern("uuuu-M-d", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT)));
        } catch (DateTimeParseException unreadable) {
            return Optional.empty();
        }
    }

    @Override
    public Node node() {
        return new VBox(8, Controls.row(first, Controls.rigid("to", "muted"), last), shortcuts, extent);
    }

    @Override
    public void focus() {
        first.requestFocus();
    }

    @Override
    public Optional<FilterForm> form() {
        Optional<LocalDate> from = read(first);
        Optional<LocalDate> to = read(last);
        if (from.isPresent() && to.isPresent() && from.get().isAfter(to.get())) {
            throw new UserException("The first day comes after the last.", "");
        }
        return from.isEmpty() && to.isEmpty()
                ? Optional.empty()
                : Optional.of(new FilterForm.Days(column.sql(), column.isTimestamp(), from, to));
    }

    private static Optional<LocalDate> read(DatePicker picker) {
        String text = picker.getEditor().getText();
        return text.isBlank()
                ? Optional.empty()
                : Optional.of(parse(text)
                        .orElseThrow(() ->
                                new UserException("\"" + text + "\" is not a valid date.", "Write it as 2026-04-24.")));
    }
}
