package io.driftscope.report.explain;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.analysis.AnalysisSpec;
import io.driftscope.analysis.Upstream;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Json;
import io.driftscope.table.Version;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables upstream, for people and for programs. */
public record UpstreamText(Upstream upstream) {
    private static final List<String> KINDS = List.of("inserted", "deleted", "updated");

    public Grid grid() {
        return new Grid(
                Stream.of(
                                Stream.of(Grid.Column.text("table")),
                                KINDS.stream().map(Grid.Column::number),
                                Stream.of(Grid.Column.text("where"), Grid.Column.text("note")))
                        .flatMap(Function.identity())
                        .toList(),
                upstream.inputs().stream()
                        .map(input -> Stream.of(
                                        Stream.of(Grid.Cell.of(input.name())),
                                        input.changes()
                                                .map(found -> found.counts().stream()
                                                        .map(count ->
                                                                new Grid.Cell(count.toString(), Figures.count(count))))
                                                .orElseGet(() -> KINDS.stream().map(kind -> Grid.Cell.BLANK)),
                                        Stream.of(
                                                Grid.Cell.of(input.changes()
                                                        .map(found -> String.join(
                                                                " AND ",
                                                                found.question()
                                                                        .question()
                                                                        .filters()))
                                                        .orElse("")),
                                                Grid.Cell.of(input.note())))
                                .flatMap(Function.identity())
                                .toList())
                        .toList());
    }

    /** Scripts rely on these fields: they may be added to, and never changed. */
    public void write(JsonGenerator json) throws IOException {
        Json.writeObjects(json, "inputs", upstream.inputs(), input -> {
            json.writeStringField("table", input.name());
            json.writeStringField("note", input.note());
            if (input.changes().isPresent()) {
                AnalysisSpec question = input.changes().get().question();
                json.writeStringField(
                        "from",
                        question.a()
                                .reference()
                                .filter(id -> !id.equals(Version.EMPTY))
                                .orElse(null));
                json.writeStringField(
                        "to",
                        question.b()
                                .reference()
                                .filter(id -> !id.equals(Version.EMPTY))
                                .orElse(null));
                Json.writeStrings(json, "where", question.question().filters());
                for (int kind = 0; kind < KINDS.size(); kind++) {
                    json.writeNumberField(
                            KINDS.get(kind), input.changes().get().counts().get(kind));
                }
            }
        });
    }
}
