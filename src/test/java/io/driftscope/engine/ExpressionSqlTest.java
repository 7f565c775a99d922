package io.driftscope.engine;

import static java.util.stream.Collectors.joining;

import io.driftscope.app.Wiring;
import io.driftscope.compute.TableSession;
import io.driftscope.compute.remote.EngineQuestion;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.engine.sql.TranslationException;
import io.driftscope.engine.sql.TypedQuestion;
import io.driftscope.engine.sql.expression.Translator;
import io.driftscope.question.Question;
import io.driftscope.question.Term;
import io.driftscope.table.OpenTable;
import io.driftscope.task.Progress;
import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Golden;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How each function, operator, cast, constant and name is written for each engine, or refused. */
class ExpressionSqlTest {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");
    private static final String METRIC = "metric ";

    @Test
    void eachExpressionIsWrittenAsBefore(@TempDir Path folder) throws IOException {
        Wiring wiring = new Driftscope(folder.resolve("home")).wiring();
        OpenTable table = wiring.tables()
                .open(EveryTypeTable.write(folder.resolve("lake/things"))
                        .folder()
                        .toString());
        try (TableSession session = wiring.sessions().open(table)) {
            Golden.assertMatches(
                    "sql/expressions.txt",
                    Files.readAllLines(Path.of("src/test/resources/sql/expressions.txt")).stream()
                            .filter(line -> !line.isBlank() && !line.startsWith("#"))
                            .map(line -> line + "\n" + translations(session, line))
                            .collect(joining()));
        }
    }

    private static String translations(TableSession session, String line) {
        Question.Part part = line.startsWith(METRIC) ? Question.Part.METRIC : Question.Part.DIMENSION;
        return EngineQuestion.with(
                session,
                session.timeline().latestChange(),
                Question.countingRows(ZONE).with(part, List.of(line.replaceFirst("^" + METRIC, ""))),
                Progress.silent(),
                typed -> Stream.of(Dialect.values())
                        .map(dialect -> "  %-10s %s\n"
                                .formatted(
                                        dialect.id(),
                                        translation(typed, typed.terms(part).get(0), dialect)
                                                .replace("\n", "<LF>")
                                                .replace("\r", "<CR>")
                                                .replace("\0", "<NUL>")))
                        .collect(joining()));
    }

    private static String translation(TypedQuestion question, Term term, Dialect dialect) {
        EngineProfile engine = EngineProfile.of(dialect);
        Translator translator = new Translator(engine.target(engine::guessName), question.b(), ZONE);
        try {
            return translator
                    .result(term, question.b().typing().typeOf(term.expression()))
                    .sql();
        } catch (TranslationException refusal) {
            return "REFUSED: " + refusal.problem();
        }
    }
}
