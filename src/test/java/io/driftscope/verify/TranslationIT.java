package io.driftscope.verify;

import io.driftscope.testing.Driftscope;
import io.driftscope.testing.Engines;
import io.driftscope.testing.TestTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Translated expressions give DuckDB's values, row by row, on engines whose sessions are in other time zones. */
@ExtendWith(Engines.Shared.class)
class TranslationIT {
    private static final String NUMBERS = """
 n / 2; n // 2; n % 3; big // 7; 7 // n; 7 % n; amount / n; score / n; n / amount; -n - (n - 1); amount * 1.5 + n; big + n; abs(amount); sign(n)
 floor(amount); ceil(score); round(amount); round(amount, 1); round(score); round(score, 2); round(n, -1); sqrt(abs(n)); ln(abs(score) + 1); log(abs(n) + 1); pow(n, 2)
 CAST(amount AS INTEGER); CAST(score AS BIGINT); CAST(score AS DECIMAL(14, 1)); CAST(n AS VARCHAR); CAST(amount AS VARCHAR); CAST(flag AS INTEGER); TRY_CAST(word AS INTEGER)
 greatest(n, amount); least(n, big, 3); coalesce(n, amount, 0); nullif(n, 0); if(flag, n, big); CASE n WHEN 1 THEN 'one' WHEN 2 THEN 'two' END; isnan(score)
 n IN (1, 2, NULL); n NOT IN (1, 2); amount BETWEEN 0 AND 2.5; n IS DISTINCT FROM big; NOT flag OR n > 1 AND score < 1; score = 0.1; big = 9007199254740993; n = '5'""";
    private static final String TEXTS = """
 lower(word); upper(word); length(word); trim(word); ltrim(word); reverse(word); md5(word); replace(word, 'a', '$'); word || '-' || n; concat(word, n, flag)
 starts_with(word, 'a'); ends_with(word, 'c'); contains(word, ','); strpos(word, 'b'); substr(word, 2); substring(word, 2, 2); left(word, 2); right(word, 2); split_part(word, ',', 2)
 word LIKE 'a\\%'; word LIKE '50%'; word NOT LIKE '_E'; word ILIKE 'de'; word LIKE '50!%!_' ESCAPE '!'; regexp_matches(word, '^[a-z]\\W'); word = 'it''s'; word = '${x}'; word < 'a'; word IN ('', 'NULL')""";
    private static final String TIMES = """
 CAST(moment AS DATE); CAST(wall AS DATE); CAST(moment AS TIMESTAMP); date_trunc('day', moment); date_trunc('hour', moment); date_trunc('week', moment); date_trunc('month', day)
 date_trunc('quarter', wall); date_trunc('minute', wall); date_trunc('hour', wall); year(moment); month(day); day(wall); hour(moment); second(wall); week(day); isoyear(day); dayofweek(day); isodow(moment)
 dayofyear(day); extract(quarter FROM moment); strftime(moment, '%Y-%m-%d %H:%M'); strftime(wall, '%H:%M'); strftime(day, '%a %b'); monthname(day); last_day(day); day + 3; day - DATE '2024-01-01'
 day + INTERVAL 1 MONTH; wall - INTERVAL 90 MINUTE; wall + INTERVAL 1 DAY; moment + INTERVAL 1 HOUR; moment - INTERVAL 7 DAY; date_diff('day', day, wall); date_diff('month', day, wall); moment AT TIME ZONE 'Asia/Tokyo'
 moment >= '2024-03-10'; moment < TIMESTAMPTZ '2024-11-03 06:00:00+00'; moment > day; wall >= DATE '2024-02-29'; wall <= '2023-12-31 23:59:59.999998'; day = '2024-02-29'; CAST(day AS VARCHAR)""";
    private static final String AGGREGATES = """
 count(*); count(word); count(DISTINCT word); sum(big); sum(n); sum(amount); sum(DISTINCT n); sum(score); sum(flag); avg(n); avg(big); avg(amount); avg(score); min(word); max(moment); min(day)
 sum(amount) FILTER (WHERE flag); count(*) FILTER (WHERE n > 1); count_if(flag); bool_and(flag); bool_or(n > 1); stddev(amount); var_pop(n); sum(amount) / count(*); sum(n) / sum(n - n); round(avg(amount), 2)""";

    @TestFactory
    Stream<DynamicTest> eachExpressionAgrees(Engines engines, @TempDir Path folder) {
        TestTable table = AwkwardTable.write(folder.resolve("test/awkward"));
        engines.register(table);
        Driftscope driftscope = engines.driftscope(folder.resolve("home"));
        Map<String, List<String>> questions = Map.of(
                "numbers",
                perRow(NUMBERS, "UTC"),
                "texts",
                perRow(TEXTS, "UTC"),
                "times in UTC",
                perRow(TIMES, "UTC"),
                "times in New York",
                perRow(TIMES, "America/New_York"),
                "aggregates",
                Stream.concat(
                                Stream.of("--by", "word"),
                                list(AGGREGATES).flatMap(metric -> Stream.of("--metric", metric)))
                        .toList());
        return questions.entrySet().stream()
                .flatMap(question -> Engines.NAMES.stream()
                        .map(engine -> DynamicTest.dynamicTest(
                                question.getKey() + " on " + engine,
                                () -> Verdicts.assertVerified(
                                        question.getKey() + " on " + engine,
                                        Verdicts.verify(driftscope, table.folder(), engine, question.getValue())))));
    }

    @TestFactory
    Stream<DynamicTest> randomQuestionsAgree(Engines engines, @TempDir Path folder) {
        TestTable table = AwkwardTable.write(folder.resolve("test/random"));
        engines.register(table);
        Driftscope driftscope = engines.driftscope(folder.resolve("home"));
        return IntStream.range(0, Integer.getInteger("questions", 12))
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    List<String> options = randomQuestion(new Random(31L * seed * seed + seed));
                    Engines.NAMES.parallelStream()
                            .forEach(engine -> Verdicts.assertVerified(
                                    options + " on " + engine,
                                    Verdicts.verify(driftscope, table.folder(), engine, options)));
                }));
    }

    private static List<String> randomQuestion(Random random) {
        List<String> values = Stream.of(NUMBERS, TEXTS, TIMES, "word; flag; day; wall; moment; amount; score; big")
                .flatMap(TranslationIT::list)
                .toList();
        List<String> conditions = List.of(
                "flag",
                "n > 0",
                "word <> 'DE'",
                "amount BETWEEN -3 AND 3",
                "moment >= '2024-03-10'",
                "day IS NOT NULL",
                "score < 2.5",
                "n / 2 > 2",
                "id < 0");
        List<String> options = new ArrayList<>(List.of(
                "--time-zone",
                pick(random, List.of("UTC", "America/New_York", "Asia/Kolkata")),
                "--from",
                pick(random, List.of("main~1", "main~1", "empty", "main"))));
        random.ints(3)
                .forEach(unused -> options.addAll(
                        List.of("--metric", pick(random, list(AGGREGATES).toList()))));
        random.ints(random.nextInt(3)).forEach(unused -> options.addAll(List.of("--by", pick(random, values))));
        options.addAll(List.of(
                "--where",
                pick(random, conditions)
                        + pick(random, List.of(" OR ", " AND NOT ", " OR NOT "))
                        + pick(random, conditions)));
        return options;
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> perRow(String expressions, String zone) {
        return Stream.concat(
                        Stream.of("--from", "empty", "--by", "id", "--time-zone", zone),
                        list(expressions).flatMap(value -> Stream.of("--metric", "min(" + value + ")")))
                .toList();
    }

    private static Stream<String> list(String expressions) {
        return Stream.of(expressions.split("[;\n]", -1)).map(String::strip);
    }
}
