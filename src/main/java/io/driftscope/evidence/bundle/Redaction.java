package io.driftscope.evidence.bundle;

import static java.util.stream.Collectors.toSet;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.Version;
import io.driftscope.diff.TableSession;
import io.driftscope.explain.DbtFacts;
import io.driftscope.explain.Diagnosis;
import io.driftscope.explain.Explanation;
import io.driftscope.explain.Finding;
import io.driftscope.question.Question;
import io.driftscope.task.Plural;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import io.driftscope.verify.Assessment;
import io.driftscope.verify.Flag;
import io.driftscope.workspace.MetricText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types;

/** Keeps the dropped columns of one comparison out of its question and its explanation. */
final class Redaction {
    private static final Pattern LITERAL = Pattern.compile("'((?:[^']|'')*+)'");

    private final TableSession session;
    private final Comparison comparison;
    private final Progress progress;

    /** Every name that a dropped column has had. */
    private final Set<String> names = new LinkedHashSet<>();

    private final Question original;
    private final Question asked;
    private final Question shown;

    Redaction(TableSession session, Comparison comparison, Question question, List<String> dropped, Progress progress) {
        this.session = session;
        this.comparison = comparison;
        this.progress = progress;
        this.original = question;
        dropped.forEach(this::resolve);
        comparison.b().lookups().stream()
                .filter(lookup -> reads(Question.Part.FILTER, lookup.on()))
                .findFirst()
                .ifPresent(lookup -> {
                    throw new UserException(
                            "The lookup " + lookup.alias()
                                    + " is joined on a dropped column, and could give its values away.",
                            "Keep the column, or export aggregates only.");
                });
        question.metrics().stream()
                .filter(metric -> reads(Question.Part.METRIC, metric))
                .findFirst()
                .ifPresent(metric -> {
                    throw new UserException(
                            "The metric " + MetricText.of(metric).title().orElse(metric)
                                    + " reads a dropped column, and could give its values away.",
                            "Keep the column, or export aggregates only.");
                });
        this.asked = without(question, Question.Part.DIMENSION);
        this.shown = without(asked, Question.Part.FILTER);
    }

    /** The top-level columns that either side's table has ever had. */
    static Stream<Types.NestedField> columnsOf(Comparison comparison) {
        return Stream.of(comparison.b(), comparison.a())
                .flatMap(side -> side.table().schemasNewestFirst().stream())
                .flatMap(schema -> schema.columns().stream());
    }

    private void resolve(String typed) {
        for (Version side : List.of(comparison.a(), comparison.b())) {
            List<Types.NestedField> columns =
                    columnsOf(new Comparison(side, side)).toList();
            Set<Integer> ids = columns.stream()
                    .filter(column -> column.name().equalsIgnoreCase(typed))
                    .map(Types.NestedField::fieldId)
                    .collect(toSet());
            columns.stream()
                    .filter(column -> ids.contains(column.fieldId()))
                    .forEach(column -> names.add(column.name()));
        }
        comparison.mapping().forEach((inB, inA) -> {
            if (hides(inB) || hides(inA)) {
                names.addAll(List.of(inB, inA));
            }
        });
    }

    private Question without(Question question, Question.Part part) {
        return question.with(
                part,
                question.get(part).stream().filter(term -> !reads(part, term)).toList());
    }

    /** Binding finds B's columns however they are spelt; the text finds those that only A has. */
    boolean reads(Question.Part part, String term) {
        if (names.isEmpty()) {
            return false;
        }
        Question alone = Question.countingRows(original.zone()).with(part, List.of(term));
        return mentions(LITERAL.matcher(term).replaceAll("''"))
                || session
                        .withRows(original.zone(), progress, access -> access.columnsUsedBy(comparison, alone))
                        .stream()
                        .anyMatch(this::hides);
    }

    private boolean mentions(String text) {
        return names.stream()
                .anyMatch(name -> Pattern.compile(
                                "(?iu)(?<![\\p{L}\\p{N}_])" + Pattern.quote(name) + "(?![\\p{L}\\p{N}_(])")
                        .matcher(text)
                        .find());
    }

    /** Takes a top-level column, or the dotted name of a field inside one. */
    boolean hides(String column) {
        return names.stream().anyMatch(name -> (column + ".").regionMatches(true, 0, name + ".", 0, name.length() + 1));
    }

    List<String> names() {
        return List.copyOf(names);
    }

    /** What is computed: the question without the dimensions that read a dropped column. */
    Question asked() {
        return asked;
    }

    /** What is written down: also without such filters, which still apply. */
    Question shown() {
        return shown;
    }

    int withheldFilters() {
        return asked.filters().size() - shown.filters().size();
    }

    boolean changesQuestion() {
        return !shown.equals(original);
    }

    /** The strings in the filters that are withheld. */
    Stream<String> literals() {
        return asked.filters().stream()
                .filter(filter -> !shown.filters().contains(filter))
                .flatMap(filter -> LITERAL.matcher(filter).results())
                .map(found -> found.group(1).replace("''", "'"));
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!asked.equals(original)) {
            notes.add("The grouping by a dropped column is left out.");
        }
        if (withheldFilters() > 0) {
            notes.add("The figures are under " + Plural.of(withheldFilters(), "filter")
                    + " on a dropped column, whose text is withheld, as is the SQL that holds it.");
        }
        return notes;
    }

    /** A flag may quote a term of the question. */
    Assessment of(Assessment assessment) {
        return withheldFilters() == 0
                ? assessment
                : new Assessment(
                        assessment.flags().stream()
                                .map(flag -> mentions(flag.message())
                                        ? new Flag(
                                                flag.code(),
                                                "It concerns a dropped column, so the details are withheld.")
                                        : flag)
                                .toList(),
                        assessment.policy(),
                        assessment.ranOn(),
                        assessment.verification());
    }

    /** Segments never used the dropped columns. This takes out the event days, relabellings and partitions that show their values. */
    Explanation of(Explanation all) {
        boolean undated = all.basis().eventTime().filter(this::hides).isPresent();
        UnaryOperator<Finding> bare = found -> undated
                ? new Finding(
                        found.place(),
                        found.cause(),
                        found.rows(),
                        found.amount(),
                        Optional.empty(),
                        found.movement(),
                        found.blame())
                : found;
        List<Diagnosis> diagnoses = all.diagnoses().stream()
                .filter(found -> !(found.kind() == Diagnosis.Kind.RELABELLED_CATEGORY
                                && hides(found.fact(Diagnosis.Fact.COLUMN)))
                        && !mentions(found.fact(Diagnosis.Fact.PARTITION)))
                .map(found -> new Diagnosis(
                        found.kind(), found.finding().map(bare), found.began(), found.rows(), found.facts()))
                .toList();
        return new Explanation(
                all.diff(),
                all.metric(),
                all.basis(),
                all.splits(),
                all.mixAndRate(),
                all.findings().stream().map(bare).toList(),
                diagnoses,
                all.rebuilt(),
                all.generalMovement(),
                all.allChanges(),
                all.repeatedKeys(),
                all.extraCopiesInB(),
                all.dbt()
                        .map(dbt -> undated
                                ? new DbtFacts(
                                        dbt.title(), dbt.file(), dbt.sources(), dbt.exposures(), List.of(), dbt.gaps())
                                : dbt),
                all.notes(),
                all.cost());
    }
}
