package io.driftscope.check;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Group;
import io.driftscope.compute.metric.Measure;
import io.driftscope.compute.metric.MetricDiff;
import io.driftscope.report.DiffGrid;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.Grid.Column;
import io.driftscope.report.Headline;
import io.driftscope.report.Json;
import io.driftscope.report.page.Block;
import io.driftscope.task.Plural;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where a metric moved further than its limit allows: for each metric the total, then the groups by size. */
record Breaches(MetricDiff diff, Limit limit, List<Breach> all) {
    private static final int MAX_SHOWN = 20;

    record Breach(int metric, Group group, boolean isTotal) {
        Change change() {
            return group.change(metric);
        }
    }

    static Breaches of(MetricDiff diff, Limit limit) {
        List<Breach> breaches = new ArrayList<>();
        for (int metric = 0; metric < diff.measures().size(); metric++) {
            Measure measure = diff.measures().get(metric);
            int position = metric;
            Stream.concat(
                            Stream.of(new Breach(metric, diff.total(), true)),
                            diff.groups().stream()
                                    .filter(group -> !group.key().isEmpty())
                                    .map(group -> new Breach(position, group, false))
                                    .sorted(Comparator.comparingDouble(
                                            breach -> -breach.change().size())))
                    .filter(breach -> limit.isExceededBy(breach.change(), measure))
                    .forEach(breaches::add);
        }
        return new Breaches(diff, limit, List.copyOf(breaches));
    }

    Optional<Breach> worst() {
        return all.stream().findFirst();
    }

    String summary() {
        int metric = all.isEmpty() ? 0 : all.get(0).metric();
        Headline headline = Headline.of(diff, metric);
        List<Breach> own =
                all.stream().filter(breach -> breach.metric() == metric).toList();
        long groups = own.stream().filter(breach -> !breach.isTotal()).count();
        String where = Stream.of(
                        groups < own.size() ? "in total" : "", groups > 0 ? "in " + Plural.of(groups, "group") : "")
                .filter(part -> !part.isEmpty())
                .collect(joining(" and "));
        return diff.measures().get(metric).label() + ": " + headline.values() + ", " + headline.delta() + "; "
                + (own.isEmpty() ? "within " + limit : "beyond " + limit + " " + where) + ".";
    }

    List<Block> table() {
        Block table = new Block.Table(grid());
        return all.size() > MAX_SHOWN
                ? List.of(table, Block.note("And " + ((long) all.size() - MAX_SHOWN) + " more, which the JSON lists."))
                : List.of(table);
    }

    void write(JsonGenerator json) throws IOException {
        write(
                json,
                "totals",
                IntStream.range(0, diff.measures().size())
                        .mapToObj(metric -> new Breach(metric, diff.total(), true))
                        .toList());
        write(json, "breaches", all);
    }

    String place(Breach breach) {
        return breach.isTotal()
                ? "Total"
                : IntStream.range(0, diff.dimensions().size())
                        .mapToObj(i -> diff.dimensions().get(i).label() + " = "
                                + Figures.key(breach.group().key().get(i)))
                        .collect(joining(", "));
    }

    private Grid grid() {
        return new Grid(
                List.of(
                        Column.text("beyond the limit"),
                        Column.number("before"),
                        Column.number("after"),
                        Column.number("delta"),
                        Column.number("change")),
                all.stream()
                        .limit(MAX_SHOWN)
                        .map(breach -> {
                            Measure measure = diff.measures().get(breach.metric());
                            return DiffGrid.line(
                                    (diff.measures().size() > 1 ? measure.label() + ": " : "") + place(breach),
                                    breach.change(),
                                    measure);
                        })
                        .toList());
    }

    private void write(JsonGenerator json, String field, List<Breach> lines) throws IOException {
        Json.writeObjects(json, field, lines, line -> {
            json.writeStringField("metric", diff.measures().get(line.metric()).label());
            Json.writeStrings(
                    json,
                    "key",
                    line.isTotal() ? List.<String>of() : line.group().key());
            json.writeStringField("before", line.change().before());
            json.writeStringField("after", line.change().after());
            json.writeStringField("delta", line.change().delta());
        });
    }
}
