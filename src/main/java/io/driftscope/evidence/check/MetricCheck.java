package io.driftscope.evidence.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonGenerator;
import io.driftscope.catalog.Comparison;
import io.driftscope.diff.Change;
import io.driftscope.diff.Group;
import io.driftscope.diff.Measure;
import io.driftscope.diff.MetricDiff;
import io.driftscope.diff.TableSession;
import io.driftscope.evidence.Answer;
import io.driftscope.evidence.Figures;
import io.driftscope.evidence.Grid;
import io.driftscope.evidence.Grid.Cell;
import io.driftscope.evidence.Grid.Column;
import io.driftscope.evidence.Headline;
import io.driftscope.evidence.Json;
import io.driftscope.evidence.Sources;
import io.driftscope.evidence.bundle.Baseline;
import io.driftscope.evidence.page.Block;
import io.driftscope.explain.Explainer;
import io.driftscope.explain.Hints;
import io.driftscope.question.Question;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Check;
import io.driftscope.workspace.StoredQuestion;
import io.driftscope.workspace.YamlValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds a metric's move between two versions against a limit, in total and in each group. */
record MetricCheck(StoredQuestion written, Optional<String> kpi, Optional<Path> baseline, Limit limit)
        implements CheckKind.Check {
    static final String LIMIT = "max_change";
    private static final int BREACHES_SHOWN = 20;

    /** The kind of an entry that names none. */
    static final class Kind implements CheckKind {
        @Override
        public String id() {
            return "metric";
        }

        @Override
        public Set<String> keys() {
            return Stream.concat(StoredQuestion.KEYS.stream(), Stream.of(LIMIT, "kpi", "baseline"))
                    .collect(toSet());
        }

        @Override
        public Check read(YamlValue entry, CheckFile file) {
            if (entry.find("kpi").isEmpty()) {
                entry.require("metric");
            } else if (entry.find("metric").isPresent()) {
                throw entry.problem("\"kpi\" and \"metric\" do not go together.", "A KPI has its own metric.");
            }
            if (entry.find("baseline").isPresent() && entry.find("from").isPresent()) {
                throw entry.problem("\"baseline\" and \"from\" do not go together.", "The baseline is side A.");
            }
            return new MetricCheck(
                    StoredQuestion.read(entry).withTables(file::table),
                    entry.find("kpi").map(YamlValue::text),
                    entry.find("baseline").map(YamlValue::path),
                    entry.require(LIMIT).as(Limit::parse));
        }
    }

    private record Breach(int metric, Group group, boolean isTotal) {
        Change change() {
            return group.change(metric);
        }
    }

    @Override
    public Outcome run(Sources sources, Progress progress) {
        StoredQuestion asked = kpi.map(name -> written.ofKpi(name, sources.tables(), sources.settings(), sources.now()))
                .orElse(written);
        Comparison comparison = asked.resolve(sources.tables(), sources.settings(), sources.now());
        try (TableSession session = sources.open(comparison)) {
            Optional<Baseline> stored =
                    baseline.filter(Files::exists).map(file -> Baseline.read(file, sources.scratch(), progress));
            MetricDiff diff = stored.map(earlier -> earlier.against(session, comparison.b(), sources, progress))
                    .orElseGet(() -> session.diff(
                            baseline.isPresent() ? comparison.withA(comparison.b()) : comparison,
                            asked.question(),
                            progress));
            List<Breach> breaches = breaches(diff);
            Assessment assessment = sources.assess(session, diff, progress);
            Optional<String> cause = breaches.stream()
                    .findFirst()
                    .map(worst -> baseline.map(file ->
                                    "A baseline has no rows to tell it by. It is kept until the check passes; delete "
                                            + file + " to accept the new figures.")
                            .orElseGet(() ->
                                    cause(session, diff, worst, sources.hints(asked, comparison), sources, progress)));
            if (breaches.isEmpty()) {
                baseline.ifPresent(file -> Baseline.of(session, comparison, asked.question(), progress)
                        .save(file, comparison.b().table()));
            }
            List<Block> details = new ArrayList<>();
            cause.ifPresent(text -> {
                details.add(new Block.Text(Block.Tone.PLAIN, "Cause:", text));
                details.add(new Block.Table(grid(diff, breaches)));
                if (breaches.size() > BREACHES_SHOWN) {
                    details.add(Block.note(
                            "And " + ((long) breaches.size() - BREACHES_SHOWN) + " more, which the JSON lists."));
                }
                details.add(Block.note("A is "
                        + stored.map(earlier -> "the baseline of " + earlier.taken())
                                .orElse(comparison.a().id()) + " and B is "
                        + comparison.b().id() + ". Verdict: " + assessment.label() + "."));
            });
            assessment
                    .reasons()
                    .forEach(flag ->
                            details.add(Block.note("Verify (" + flag.code().id() + "): " + flag.message())));
            return new Outcome(
                    breaches.isEmpty(),
                    summary(diff, breaches),
                    details,
                    json -> {
                        json.writeStringField("table", comparison.b().table().fullName());
                        json.writeStringField(
                                "from",
                                baseline.isEmpty() && comparison.a().snapshot().isPresent()
                                        ? comparison.a().id()
                                        : null);
                        json.writeStringField(
                                "to",
                                comparison.b().snapshot().isPresent()
                                        ? comparison.b().id()
                                        : null);
                        json.writeStringField(LIMIT, limit.toString());
                        json.writeStringField("cause", cause.orElse(null));
                        write(
                                json,
                                "totals",
                                diff,
                                IntStream.range(0, diff.measures().size())
                                        .mapToObj(metric -> new Breach(metric, diff.total(), true))
                                        .toList());
                        write(json, "breaches", diff, breaches);
                        Json.writeFlagsAndCost(json, assessment, diff.cost());
                    },
                    Optional.of(StoredQuestion.of(comparison, asked.question(), asked.matching(), asked.eventTime()))
                            .filter(question -> baseline.isEmpty()));
        }
    }

    /** For each metric the total, then the groups with the largest change first. */
    private List<Breach> breaches(MetricDiff diff) {
        List<Breach> breaches = new ArrayList<>();
        for (int metric = 0; metric < diff.measures().size(); metric++) {
            Measure measure = diff.measures().get(metric);
            if (!measure.isNumber()) {
                throw new UserException(
                        measure.label() + " is no number, so it cannot be held against a limit.",
                        "Use a sum, a count or another numeric aggregate.");
            }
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
        return breaches;
    }

    /** Where only groups broke the limit, the total's cause may lie elsewhere, so the worst group is explained. */
    private String cause(
            TableSession session, MetricDiff diff, Breach worst, Hints hints, Sources sources, Progress progress) {
        try {
            Question question = diff.question();
            for (int i = 0; i < worst.group().key().size() && !worst.isTotal(); i++) {
                question = question.plus(
                        Question.Part.FILTER,
                        diff.dimensions().get(i).condition(worst.group().key().get(i)));
            }
            MetricDiff narrowed = worst.isTotal() ? diff : session.diff(diff.comparison(), question, progress);
            return (worst.isTotal() ? "" : "Within " + place(diff, worst) + ". ")
                    + Answer.of(new Explainer(session, sources.authors(session, progress))
                                    .explain(narrowed, worst.metric(), hints, progress))
                            .text();
        } catch (UserException failure) {
            return "It could not be worked out. " + failure.getMessage();
        }
    }

    private String summary(MetricDiff diff, List<Breach> breaches) {
        int metric = breaches.isEmpty() ? 0 : breaches.get(0).metric();
        Headline headline = Headline.of(diff, metric);
        List<Breach> own =
                breaches.stream().filter(breach -> breach.metric() == metric).toList();
        long groups = own.stream().filter(breach -> !breach.isTotal()).count();
        String where = Stream.of(
                        groups < own.size() ? "in total" : "", groups > 0 ? "in " + Plural.of(groups, "group") : "")
                .filter(part -> !part.isEmpty())
                .collect(joining(" and "));
        return diff.measures().get(metric).label() + ": " + headline.values() + ", " + headline.delta() + "; "
                + (own.isEmpty() ? "within " + limit : "beyond " + limit + " " + where) + "."
                + (diff.comparison().a().equals(diff.comparison().b())
                        ? (baseline.isPresent() ? " This is the first baseline." : " A and B are the same snapshot.")
                        : "");
    }

    private static String place(MetricDiff diff, Breach breach) {
        return breach.isTotal()
                ? "Total"
                : IntStream.range(0, diff.dimensions().size())
                        .mapToObj(i -> diff.dimensions().get(i).label() + " = "
                                + Figures.key(breach.group().key().get(i)))
                        .collect(joining(", "));
    }

    private static Grid grid(MetricDiff diff, List<Breach> breaches) {
        return new Grid(
                List.of(
                        Column.text("beyond the limit"),
                        Column.number("before"),
                        Column.number("after"),
                        Column.number("delta"),
                        Column.number("change")),
                breaches.stream()
                        .limit(BREACHES_SHOWN)
                        .map(breach -> {
                            Measure measure = diff.measures().get(breach.metric());
                            Change change = breach.change();
                            return Stream.of(
                                            (diff.measures().size() > 1 ? measure.label() + ": " : "")
                                                    + place(diff, breach),
                                            Figures.value(change.before(), measure),
                                            Figures.value(change.after(), measure),
                                            Figures.delta(change, measure),
                                            Figures.signedPercent(Figures.relative(change, measure)))
                                    .map(Cell::of)
                                    .toList();
                        })
                        .toList());
    }

    private static void write(JsonGenerator json, String field, MetricDiff diff, List<Breach> lines)
            throws IOException {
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
