package io.driftscope.evidence.bundle;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.Version;
import io.driftscope.diff.ColumnRoles;
import io.driftscope.diff.RowAccess;
import io.driftscope.diff.RowColumn;
import io.driftscope.diff.RowLayout;
import io.driftscope.diff.TableSession;
import io.driftscope.duckdb.Database;
import io.driftscope.duckdb.Sql;
import io.driftscope.evidence.Grid;
import io.driftscope.scan.Slice;
import io.driftscope.task.Progress;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Blanks the values of dropped columns in what people and pipelines wrote: notes, job names, summaries and code. */
final class Censor implements UnaryOperator<String> {
    static final String MARK = "[withheld]";
    private static final int LONGEST = 200;
    private static final int MOST_WORDS = 16;
    /** A shorter number or code would be found in any text. */
    private static final int SHORTEST_TEXT = 2;

    private static final int SHORTEST_OTHER = 5;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+|\\S");

    private final Optional<Pattern> values;

    Censor(Collection<String> found) {
        String any = found.stream()
                .filter(value -> value.strip().length() >= SHORTEST_TEXT)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|"));
        this.values = Optional.of(any)
                .filter(text -> !text.isEmpty())
                .map(text -> Pattern.compile("(?<![\\p{L}\\p{N}])(?:" + text + ")(?![\\p{L}\\p{N}])"));
    }

    @Override
    public String apply(String text) {
        String safe = io.driftscope.secrets.CredentialMask.inText(text);
        return values.map(pattern -> pattern.matcher(safe).replaceAll(MARK)).orElse(safe);
    }

    Grid apply(Grid grid) {
        return new Grid(
                grid.columns(),
                grid.rows().stream()
                        .map(row -> IntStream.range(0, row.size())
                                .mapToObj(i -> {
                                    Grid.Cell cell = row.get(i);
                                    return cell.value() == null
                                                    || grid.columns().get(i).isNumber()
                                            ? cell
                                            : new Grid.Cell(apply(cell.value()), apply(cell.shown()));
                                })
                                .toList())
                        .toList());
    }

    Map<String, String> apply(Map<String, String> facts) {
        Map<String, String> clean = new LinkedHashMap<>();
        facts.forEach((name, text) -> clean.put(apply(name), apply(text)));
        return clean;
    }

    /** The runs of words in the texts that are a value of a dropped column, in any row of A or B. */
    static Set<String> find(
            TableSession session, Comparison comparison, Redaction redaction, Stream<String> texts, Progress progress) {
        Set<String> found = new HashSet<>(redaction.literals().toList());
        if (redaction.names().isEmpty()) {
            return found;
        }
        Set<String> phrases =
                texts.distinct().flatMap(String::lines).flatMap(Censor::phrases).collect(toSet());
        progress.report("Looking for dropped values in the notes", Progress.UNKNOWN);
        for (Version side : List.of(comparison.a().whole(), comparison.b().whole())) {
            found.addAll(session.withRows(
                    redaction.asked().zone(), progress, access -> among(access, side, redaction, phrases)));
        }
        return found;
    }

    private static List<String> among(RowAccess access, Version side, Redaction redaction, Set<String> phrases) {
        List<Slice> slices = access.slices(side);
        RowLayout layout = access.layout(new Comparison(side, side));
        List<RowColumn> columns = layout.columns().stream()
                .filter(column -> redaction.hides(column.name()))
                .toList();
        if (columns.isEmpty() || slices.isEmpty()) {
            return List.of();
        }
        String values = new ColumnRoles(side.schema())
                .columns().stream()
                        .filter(column -> redaction.hides(column.name()))
                        .flatMap(column -> layout.find(column.name()).stream())
                        .map(path -> {
                            String value = path.in(RowColumn.ROW);
                            String text = Sql.cast(value, "VARCHAR");
                            return path.type().name().equals("VARCHAR[]")
                                    ? value
                                    : path.type().isText()
                                            ? "[" + text + "]"
                                            : "[CASE WHEN length(" + text + ") >= " + SHORTEST_OTHER + " THEN " + text
                                                    + " END]";
                        })
                        .collect(joining(", ", "flatten([CAST([] AS VARCHAR[]), ", "])"));
        String rows = access.rows(layout, side, slices, columns);
        Database database = access.database();
        String table = database.newTableName("phrases");
        database.execute("CREATE TABLE " + table + " (phrase VARCHAR)", access.progress());
        try {
            database.append(table, appender -> {
                for (String phrase : phrases) {
                    appender.beginRow();
                    appender.append(phrase);
                    appender.endRow();
                }
            });
            return database.query(
                    "SELECT DISTINCT _value FROM (SELECT unnest(" + values + ") AS _value FROM (" + rows
                            + ")) WHERE _value IN (FROM " + table + ")",
                    access.progress(),
                    row -> row.getString(1));
        } finally {
            database.drop(table);
        }
    }

    private static Stream<String> phrases(String line) {
        List<MatchResult> words = WORD.matcher(line).results().toList();
        return IntStream.range(0, words.size())
                .boxed()
                .flatMap(first -> words.subList(first, Math.min(words.size(), first + MOST_WORDS)).stream()
                        .filter(last -> last.end() - words.get(first).start() <= LONGEST)
                        .map(last -> line.substring(words.get(first).start(), last.end())));
    }
}
