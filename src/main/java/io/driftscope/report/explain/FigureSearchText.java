package io.driftscope.report.explain;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.explain.history.FigureSearch;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Json;
import io.driftscope.report.Moments;
import io.driftscope.task.Plural;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** The search for a dashboard's figure, for people and for programs. */
public record FigureSearchText(FigureSearch search, Moments moments) {
    public String sentence() {
        if (search.matches().isEmpty()) {
            return search.measure().label() + " was "
                    + Figures.printable(search.figure().typed()) + " in none of "
                    + Plural.of(search.searched(), "snapshot")
                    + ". This question does not reproduce the dashboard: check its filters, its periods and its time zone, or whether the snapshot has expired.";
        }
        int more = search.matches().size() - 1;
        return search.measure().label() + " was "
                + Figures.printable(search.figure().typed()) + " "
                + span(search.matches().get(0)) + (more > 0 ? ", and at " + Plural.of(more, "other time") : "") + ".";
    }

    public String span(FigureSearch.Stretch stretch) {
        return "from " + moments.brief(stretch.since())
                + stretch.until().map(end -> " to " + moments.brief(end)).orElse(" on");
    }

    /** The matches, or else the nearest values. */
    public List<FigureSearch.Stretch> listed() {
        return search.matches().isEmpty() ? search.nearest() : search.matches();
    }

    public Grid grid() {
        return new Grid(
                List.of(
                        Grid.Column.text("snapshot"),
                        Grid.Column.text("from"),
                        Grid.Column.text("until"),
                        Grid.Column.number(search.matches().isEmpty() ? "nearest value" : "value")),
                listed().stream()
                        .map(stretch -> List.of(
                                Grid.Cell.of(stretch.version().id()),
                                Grid.Cell.of(moments.exact(stretch.since())),
                                Grid.Cell.of(stretch.until().map(moments::exact).orElse("")),
                                new Grid.Cell(stretch.value(), Figures.value(stretch.value(), search.measure()))))
                        .toList());
    }

    /** Scripts rely on these fields: they may be added to, and never changed. */
    public void write(JsonGenerator json) throws IOException {
        write(json, "matches", search.matches());
        write(json, "nearest", search.nearest());
    }

    private static void write(JsonGenerator json, String field, List<FigureSearch.Stretch> stretches)
            throws IOException {
        Json.writeObjects(json, field, stretches, stretch -> {
            json.writeStringField("snapshot", stretch.version().id());
            json.writeStringField("value", stretch.value());
            json.writeStringField("since", stretch.since().toString());
            json.writeStringField(
                    "until", stretch.until().map(Instant::toString).orElse(null));
        });
    }
}
