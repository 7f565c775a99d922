package io.driftscope.bundle.inspection;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.driftscope.bundle.BundleManifest;
import io.driftscope.bundle.ChangeFile;
import io.driftscope.bundle.Deltas;
import io.driftscope.bundle.redaction.Disclosure;
import io.driftscope.compute.Values;
import io.driftscope.compute.metric.Change;
import io.driftscope.duckdb.Sandbox;
import io.driftscope.duckdb.SandboxPool;
import io.driftscope.duckdb.Sql;
import io.driftscope.duckdb.SqlType;
import io.driftscope.question.DuckDbRenderer;
import io.driftscope.question.Expression;
import io.driftscope.question.Functions;
import io.driftscope.question.Operator;
import io.driftscope.question.Question;
import io.driftscope.question.QuestionParser;
import io.driftscope.question.Term;
import io.driftscope.report.Figures;
import io.driftscope.report.Grid;
import io.driftscope.report.RowGrids;
import io.driftscope.rows.StagedTable;
import io.driftscope.rows.Texts;
import io.driftscope.task.Progress;
import io.driftscope.task.UserException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works on a bundle's changed rows, in a database of its own that can reach no file but those it is handed. */
public final class ChangeReplay implements AutoCloseable {
    /** Floats that are added in another order differ by far less than this part of their size. */
    private static final BigDecimal FLOAT_NOISE = new BigDecimal("1e-9");

    private final Sandbox sandbox;
    private final Functions functions;

    /** The files must lie in {@code folder}. */
    public ChangeReplay(SandboxPool sandboxes, Path folder) {
        this.sandbox = sandboxes.open(Optional.of(folder));
        this.functions = new Functions(sandbox.database());
    }

    public String duckDbVersion() {
        return sandbox.database()
                .query("SELECT version()", Progress.silent(), row -> row.getString(1))
                .get(0);
    }

    /** Refuses a question that is more than expressions over a table's columns. */
    List<Term> parse(BundleManifest.Part part, Collection<String> columns) {
        Map<String, List<String>> known = new HashMap<>();
        Stream.of(part.a(), part.b())
                .filter(Objects::nonNull)
                .map(BundleManifest.Side::schema)
                .filter(Objects::nonNull)
                .forEach(schema -> collect(schema, List.of(), known));
        columns.forEach(name -> known.put(name, List.of(name)));
        Question question = part.question().question();
        return new QuestionParser(
                        sandbox.database(),
                        functions,
                        Instant.parse(part.askedAt()).atZone(question.zone()),
                        known)
                .parse(question);
    }

    private static void collect(JsonNode struct, List<String> parents, Map<String, List<String>> known) {
        for (JsonNode field : struct.path("fields")) {
            List<String> path = Stream.concat(
                            parents.stream(), Stream.of(field.path("name").asText()))
                    .toList();
            known.put(String.join(".", path), path);
            collect(field.path("type"), path, known);
        }
    }

    private static String read(Path file) {
        return "read_parquet(" + Sql.string(file.toString()) + ", hive_partitioning = false)";
    }

    public long size(Path file, Progress progress) {
        long rows = sandbox.database().number("SELECT count(*) FROM " + read(file), progress);
        if (rows > 2 * Disclosure.MAX_ROWS) {
            throw new UserException("The bundle has more changed rows than Driftscope ever writes.", "");
        }
        return rows;
    }

    long changes(Path file, Progress progress) {
        return size(file, progress) == 0
                ? 0
                : sandbox.database()
                        .number("SELECT count(DISTINCT " + ChangeFile.ID + ") FROM " + read(file), progress);
    }

    List<StagedTable.Column> columns(Path file, Progress progress) {
        return sandbox.database()
                .query(
                        "DESCRIBE FROM " + read(file),
                        progress,
                        row -> new StagedTable.Column(
                                row.getString("column_name"), new SqlType(row.getString("column_type"))));
    }

    public Grid page(Path file, ZoneId zone, long offset, int size, Progress progress) {
        sandbox.database().useTimeZone(zone);
        List<StagedTable.Column> columns = columns(file, progress);
        return RowGrids.result(
                columns,
                sandbox.database()
                        .query(
                                columns.stream()
                                                .map(column -> Texts.of(column.sql()))
                                                .collect(joining(", ", "SELECT ", " FROM " + read(file)))
                                        + " LIMIT " + size + " OFFSET " + offset,
                                progress,
                                row -> Texts.read(row, 1, columns.size())));
    }

    /** How many rows of one file the other lacks. */
    long missing(Path file, Path from, Progress progress) {
        Function<Path, String> rows =
                path -> "SELECT CAST(COLUMNS(* EXCLUDE (" + ChangeFile.ID + ")) AS VARCHAR) FROM " + read(path);
        return sandbox.database()
                .number(
                        "SELECT count(*) FROM (" + rows.apply(file) + " EXCEPT ALL " + rows.apply(from) + ")",
                        progress);
    }

    /** Adds the rows up, and says where a stated delta of a sum or a count, or of one of its causes, is something else. */
    public List<String> disagreements(BundleManifest.Part part, Deltas stated, Path file, Progress progress) {
        sandbox.database().useTimeZone(part.question().question().zone());
        List<String> columns =
                columns(file, progress).stream().map(StagedTable.Column::name).toList();
        List<Term> terms = parse(part, columns);
        Function<Question.Part, List<Expression>> termsOf = kind -> terms.stream()
                .filter(term -> term.part() == kind)
                .map(term -> term.expression().rewrite(node -> lookupColumn(node, columns)))
                .toList();
        List<Expression> metrics = termsOf.apply(Question.Part.METRIC);
        List<String> dimensions = termsOf.apply(Question.Part.DIMENSION).stream()
                .map(DuckDbRenderer::render)
                .toList();
        if (metrics.size() != stated.metrics().size()
                || dimensions.size() != stated.by().size()) {
            return List.of("The result is not that of the question in the manifest.");
        }
        String aliases = requireNonNull(part.rows()).formerNames().entrySet().stream()
                .filter(name -> columns.contains(name.getValue())
                        && columns.stream().noneMatch(name.getKey()::equalsIgnoreCase))
                .map(name -> ", " + Sql.identifier(name.getValue()) + " AS " + Sql.identifier(name.getKey()))
                .collect(joining());
        List<String> keys = IntStream.range(0, dimensions.size())
                .mapToObj(i -> "_replayed_key" + i)
                .toList();
        String rows = "FROM (SELECT *, " + ChangeFile.IS_AFTER + " AS _replayed_after"
                + IntStream.range(0, keys.size())
                        .mapToObj(i -> ", " + dimensions.get(i) + " AS " + keys.get(i))
                        .collect(joining())
                + " FROM (SELECT *" + aliases + " FROM " + read(file) + ") WHERE " + ChangeFile.IN_FILTER
                + termsOf.apply(Question.Part.FILTER).stream()
                        .map(filter -> " AND " + DuckDbRenderer.render(filter))
                        .collect(joining())
                + ")";
        List<String> found = new ArrayList<>();
        for (int i = 0; i < metrics.size(); i++) {
            if (!stated.metrics().get(i).additive()) {
                continue;
            }
            Expression zero = new Expression.Literal(Expression.Literal.Kind.NUMBER, "0");
            String metric = DuckDbRenderer.render(metrics.get(i)
                    .rewrite(node -> Optional.of(node)
                            .filter(functions::isAggregate)
                            .map(call -> Expression.Operation.of(Operator.COALESCE, call, zero))));
            Audit audit = new Audit(stated, i, found);
            audit.lines(List.of(stated.total()), sums(metric, List.of(), rows, progress));
            if (!keys.isEmpty()) {
                audit.lines(stated.groups(), sums(metric, keys, rows, progress));
            }
            if (i == stated.explained() && !stated.causes().isEmpty()) {
                audit.causes(sums(metric, List.of(ChangeFile.CAUSE), rows, progress));
            }
        }
        return found;
    }

    /** What the rows add to one line, and the size of the parts that make it up. */
    private record Sum(BigDecimal net, BigDecimal gross) {
        static final Sum NONE = new Sum(BigDecimal.ZERO, BigDecimal.ZERO);

        Sum plus(Sum other) {
            return new Sum(net.add(other.net), gross.add(other.gross));
        }
    }

    private Map<List<@Nullable String>, Sum> sums(String metric, List<String> keys, String rows, Progress progress) {
        List<String> groups =
                Stream.concat(keys.stream(), Stream.of("_replayed_after")).toList();
        Map<List<@Nullable String>, Sum> sums = new HashMap<>();
        for (List<@Nullable String> row : Values.querySql(
                sandbox.database(),
                Stream.concat(groups.stream(), Stream.of(metric)).toList(),
                rows + " GROUP BY " + String.join(", ", groups) + " LIMIT " + (2 * Deltas.MAX_GROUPS + 1),
                progress)) {
            BigDecimal amount = Change.number(row.get(groups.size())).orElse(BigDecimal.ZERO);
            sums.merge(
                    row.subList(0, keys.size()),
                    new Sum("true".equals(row.get(keys.size())) ? amount : amount.negate(), amount.abs()),
                    Sum::plus);
        }
        return sums;
    }

    /** Holds one metric's stated figures against the sums of the rows. */
    private record Audit(Deltas stated, int metric, List<String> found) {
        void lines(List<Deltas.Line> lines, Map<List<@Nullable String>, Sum> sums) {
            for (Deltas.Line line : lines) {
                compare(
                        line.name(),
                        line.change(metric),
                        line.delta().get(metric),
                        Objects.requireNonNullElse(sums.remove(line.key()), Sum.NONE));
            }
            sums.keySet()
                    .forEach(key -> found.add("The result lacks the group "
                            + key.stream().map(Figures::key).collect(joining(", ")) + ", which has changed rows."));
        }

        void causes(Map<List<@Nullable String>, Sum> sums) {
            Stream.concat(
                            stated.causes().keySet().stream(),
                            sums.keySet().stream().map(key -> String.valueOf(key.get(0))))
                    .distinct()
                    .forEach(cause -> compare(
                            "the cause " + cause,
                            stated.total().change(metric),
                            stated.causes().getOrDefault(cause, "0"),
                            sums.getOrDefault(List.of(cause), Sum.NONE)));
        }

        private void compare(String what, Change line, @Nullable String delta, Sum sum) {
            if (Stream.of(line.before(), line.after()).anyMatch(value -> value != null && value.matches("nan|-?inf"))) {
                return;
            }
            Deltas.Metric about = stated.metrics().get(metric);
            if (!same(delta, sum.net().toPlainString(), about, sum.gross().add(magnitude(line)))) {
                found.add("For " + what + ", " + about.label() + " is stated to change by " + delta
                        + ", but the changed rows add up to " + sum.net().toPlainString() + ".");
            }
        }
    }

    static BigDecimal magnitude(Change change) {
        return Stream.of(change.before(), change.after())
                .map(value -> number(value).orElse(BigDecimal.ZERO).abs())
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** Empty also for a number beyond any type's range, with which arithmetic would never end. */
    static Optional<BigDecimal> number(@Nullable String text) {
        return Change.number(text != null && text.length() > 1000 ? null : text)
                .filter(value -> Math.abs((long) value.scale()) < 1000);
    }

    /** Exactly, but for floats, which may differ by the noise of adding values of this size. */
    static boolean same(@Nullable String one, @Nullable String other, Deltas.Metric metric, BigDecimal size) {
        BigDecimal noise = metric.measure().type().isFloating() ? size.multiply(FLOAT_NOISE) : BigDecimal.ZERO;
        return Objects.equals(one, other)
                || (metric.numeric()
                        && number(one)
                                .flatMap(first -> number(other).map(first::subtract))
                                .filter(gap -> gap.abs().compareTo(noise) <= 0)
                                .isPresent());
    }

    @Override
    public void close() {
        sandbox.close();
    }

    /** The file has a lookup's column under one dotted name. */
    private static Optional<Expression> lookupColumn(Expression node, List<String> columns) {
        return node instanceof Expression.Column column && column.names().size() > 1
                ? columns.stream()
                        .filter(String.join(".", column.names())::equalsIgnoreCase)
                        .findFirst()
                        .map(name -> new Expression.Column(List.of(name)))
                : Optional.empty();
    }
}
