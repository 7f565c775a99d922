package io.driftscope.ui.deltas;

import static java.util.stream.Collectors.joining;

import io.driftscope.diff.ColumnRoles;
import io.driftscope.diff.Dimension;
import io.driftscope.diff.Group;
import io.driftscope.diff.MetricDiff;
import io.driftscope.evidence.Figures;
import io.driftscope.evidence.GridFormat;
import io.driftscope.explain.Breakdown;
import io.driftscope.explain.Overview;
import io.driftscope.question.Question;
import io.driftscope.ui.inquiry.Context;
import io.driftscope.ui.inquiry.Inquiry;
import io.driftscope.ui.inquiry.RowFocus;
import io.driftscope.ui.inquiry.Sequel;
import io.driftscope.ui.inquiry.Subject;
import io.driftscope.ui.kit.Lane;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The deltas by the question's dimensions and by every plausible one, and the drill down through them. */
public final class DeltasViewModel {
    static final int ROWS_UNFOLDED = 10;

    /** A drill: the question that it left, and what was clicked. */
    record Step(Question before, String label, Question after) {}

    private final Context context;
    private final Inquiry inquiry;
    private final Lane<Sheet> sheet;
    private final Sequel<List<Breakdown>> overview;
    private final ObjectProperty<Order> order = new SimpleObjectProperty<>(Order.LARGEST_CHANGE);
    private final BooleanProperty unfolded = new SimpleBooleanProperty();
    private final ObservableList<Step> trail = FXCollections.observableArrayList();

    public DeltasViewModel(Context context) {
        this.context = context;
        this.inquiry = context.inquiry();
        this.sheet = context.tasks().lane();
        this.overview = new Sequel<>(
                inquiry,
                context.tasks().lane(),
                "Looking at every dimension",
                subject -> subject.with(subject.question().with(Question.Part.DIMENSION, List.of())),
                (subject, progress, soFar) -> new Overview(subject.session())
                        .of(subject.comparison(), subject.question(), subject.metric(), progress, soFar));
        inquiry.subject()
                .map(subject -> subject.map(asked -> asked.question().dimensions()))
                .subscribe(() -> {
                    order.set(Order.LARGEST_CHANGE);
                    unfolded.set(false);
                });
        inquiry.subject().subscribe(subject -> {
            Optional<Question> question = subject.map(Subject::question);
            while (!trail.isEmpty()
                    && !question.equals(Optional.of(trail.get(trail.size() - 1).after()))) {
                trail.remove(trail.size() - 1);
            }
            layOut();
        });
        inquiry.answer().value().subscribe(this::layOut);
        order.subscribe(this::layOut);
        unfolded.subscribe(this::layOut);
    }

    private void layOut() {
        inquiry.answer()
                .result()
                .ifPresentOrElse(
                        diff -> {
                            int metric = inquiry.current().orElseThrow().metric();
                            int limit = unfolded.get() ? Integer.MAX_VALUE : ROWS_UNFOLDED;
                            Order wanted = order.get();
                            sheet.start("Sorting", (progress, soFar) -> Sheet.of(diff, metric, limit, wanted));
                        },
                        sheet::clear);
    }

    /** Keeps one group's rows, and breaks them down by the most telling dimension that is left. */
    void drill(MetricDiff diff, Group group) {
        if (diff.dimensions().isEmpty()) {
            showRows(diff, group);
            return;
        }
        if (group.key().isEmpty()) {
            unfolded.set(true);
            return;
        }
        Question before = inquiry.current().orElseThrow().question();
        Question after = before;

        for (int i = 0; i < diff.dimensions().size(); i++) {
            Dimension dimension = diff.dimensions().get(i);
            String condition = dimension.condition(group.key().get(i));
            after = after.filters().contains(condition) ? after : after.plus(Question.Part.FILTER, condition);
        }
        after = after.with(Question.Part.DIMENSION, nextDimension(diff).stream().toList());
        trail.add(new Step(before, label(diff, group), after));
        inquiry.ask(after);
    }

    private Optional<String> nextDimension(MetricDiff drilled) {
        Subject subject = inquiry.current().orElseThrow();
        Stream<String> ranked = overview.lane().result().orElse(List.of()).stream()
                .map(breakdown -> breakdown.dimension().text());
        Stream<String> unranked = overview.lane().is(Lane.Phase.DONE)
                ? Stream.of()
                : subject.columns().dimensionCandidates().stream()
                        .filter(column -> !column.isKey())
                        .map(ColumnRoles.Column::asDimension);
        return Stream.concat(ranked, unranked)
                .filter(dimension -> !drilled.question().dimensions().contains(dimension))
                .filter(dimension ->
                        subject.question().filters().stream().noneMatch(filter -> filter.startsWith(dimension + " = ")))
                .findFirst();
    }

    /** Opens the changed rows of a group, or of all if it has no key. */
    void showRows(MetricDiff diff, Group group) {
        List<Integer> positions = IntStream.range(0, group.key().size()).boxed().toList();
        inquiry.rowFocus()
                .set(Optional.of(new RowFocus(
                        positions.isEmpty() ? "All changed rows" : label(diff, group),
                        positions.stream()
                                .map(i -> diff.dimensions()
                                        .get(i)
                                        .condition(group.key().get(i)))
                                .toList(),
                        Optional.empty())));
    }

    private static String label(MetricDiff diff, Group group) {
        return IntStream.range(0, group.key().size())
                .mapToObj(i -> diff.dimensions().get(i).label() + " = "
                        + Figures.key(group.key().get(i)))
                .collect(joining(", "));
    }

    void returnTo(Step step) {
        inquiry.ask(step.before());
    }

    void groupBy(Dimension dimension) {
        inquiry.change(
                subject -> subject.with(subject.question().with(Question.Part.DIMENSION, List.of(dimension.text()))));
    }

    /** A second click on a column turns the order round. */
    void sortBy(Order.By by, int dimension) {
        Order old = order.get();
        order.set(new Order(
                by,
                dimension,
                (old.by() == by && old.dimension() == dimension) ? !old.descending() : by != Order.By.KEY));
    }

    void copy(GridFormat format) {
        sheet.result().ifPresent(shown -> context.copier().copy(progress -> shown.grid(), format));
    }

    public BooleanProperty shown() {
        return overview.wanted();
    }

    Lane<MetricDiff> answer() {
        return inquiry.answer();
    }

    Lane<Sheet> sheet() {
        return sheet;
    }

    Lane<List<Breakdown>> overview() {
        return overview.lane();
    }

    Order order() {
        return order.get();
    }

    BooleanProperty unfolded() {
        return unfolded;
    }

    ObservableList<Step> trail() {
        return trail;
    }
}
