package io.driftscope.engine.sql.expression;

import static java.util.stream.Collectors.joining;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.engine.sql.expression.Fragment.Binding;
import io.driftscope.question.Expression;
import io.driftscope.question.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions on text, and those that choose among values. */
record ScalarFunctions(Translator translator) {
    Optional<Fragment> write(Expression.Call call) {
        List<Expression> arguments = call.arguments();
        SqlType type = translator.typing().typeOf(call);
        return Optional.ofNullable(
                switch (call.name()) {
                    case "nullif" -> Fragment.call("nullif", translator.alike(arguments));
                    case "ifnull" -> translator.write(new Expression.Operation(Operator.COALESCE, arguments));
                    case "if" -> translator.write(new Expression.Operation(Operator.CASE, arguments));
                    case "greatest", "least" ->
                        extreme(
                                call.name(),
                                arguments.stream()
                                        .map(value -> translator.like(value, type))
                                        .toList());
                    case "isnan" -> fill(call, "#0 = double('NaN')", "is_nan($0)", "#0 = 'NaN'");
                    case "||" -> type.isText() ? joined(arguments, "$0") : null;
                    case "concat" -> type.isText() ? joined(arguments, "coalesce($0, '')") : null;
                    default ->
                        arguments.isEmpty()
                                ? null
                                : translator.typing().typeOf(arguments.get(0)).isText()
                                        ? onText(call)
                                        : translator
                                                        .typing()
                                                        .typeOf(arguments.get(0))
                                                        .name()
                                                        .endsWith("]")
                                                ? onList(call)
                                                : null;
                });
    }

    private @Nullable Fragment onText(Expression.Call call) {
        return switch (call.name() + "/" + call.arguments().size()) {
            case "lower/1", "lcase/1" -> fill(call, "lower($0)");
            case "upper/1", "ucase/1" -> fill(call, "upper($0)");
            case "length/1", "len/1", "char_length/1" -> fill(call, "length($0)");
            case "trim/1", "ltrim/1", "rtrim/1" ->
                fill(call, call.name() + "($0)", call.name() + "($0, ' ')", call.name() + "($0)");
            case "reverse/1" -> fill(call, "reverse($0)");
            case "md5/1" -> fill(call, "md5($0)", "lower(to_hex(md5(to_utf8($0))))", "md5($0)");
            case "replace/3" -> translator.constant(call, 1).isEmpty() ? null : fill(call, "replace($0, $1, $2)");
            case "starts_with/2", "prefix/2", "^@/2" ->
                fill(call, "startswith($0, $1)", "starts_with($0, $1)", "startswith($0, $1)");
            case "ends_with/2", "suffix/2" ->
                fill(call, "endswith($0, $1)", "starts_with(reverse($0), reverse($1))", "endswith($0, $1)");
            case "contains/2" -> fill(call, "contains($0, $1)", "strpos($0, $1) > 0", "contains($0, $1)");
            case "strpos/2", "instr/2", "position/2" ->
                fill(call, "instr($0, $1)", "strpos($0, $1)", "charindex($1, $0)");
            case "substring/2", "substr/2" -> positive(call, 1) ? fill(call, "substr($0, $1)") : null;
            case "substring/3", "substr/3" ->
                positive(call, 1) && positive(call, 2) ? fill(call, "substr($0, $1, $2)") : null;
            case "left/2" -> positive(call, 1) ? fill(call, "substr($0, 1, $1)") : null;
            case "right/2" ->
                positive(call, 1)
                        ? fill(call, "right($0, $1)", "substr($0, greatest(length($0) - $1 + 1, 1))", "right($0, $1)")
                        : null;
            case "split_part/3" ->
                positive(call, 2) && !translator.constant(call, 1).isEmpty()
                        ? fill(
                                call,
                                "split_part($0, $1, $2)",
                                "CASE WHEN #0 IS NOT NULL THEN coalesce(split_part($0, $1, $2), '') END",
                                "split_part($0, $1, $2)")
                        : null;
            case "regexp_matches/2" ->
                fill(call, "regexp_like($0, $1)", "regexp_like($0, $1)", "regexp_instr($0, $1) > 0");
            case "~~/2" -> like(call, "#0 LIKE #1");
            case "!~~/2" -> like(call, "#0 NOT LIKE #1");
            case "~~*/2" -> like(call, "lower($0) LIKE lower($1)");
            case "!~~*/2" -> like(call, "lower($0) NOT LIKE lower($1)");
            case "like_escape/3" -> fill(call, "#0 LIKE #1 ESCAPE $2");
            case "not_like_escape/3" -> fill(call, "#0 NOT LIKE #1 ESCAPE $2");
            case "ilike_escape/3" -> fill(call, "lower($0) LIKE lower($1) ESCAPE $2");
            default -> null;
        };
    }

    private @Nullable Fragment onList(Expression.Call call) {
        return switch (call.name() + "/" + call.arguments().size()) {
            // Without ANSI mode, Spark's size(NULL) is -1.
            case "len/1", "length/1", "array_length/1" ->
                fill(call, "array_size($0)", "cardinality($0)", "array_size($0)");
            default -> null;
        };
    }

    /** Only Spark gives the backslash a meaning in a pattern. */
    private Fragment like(Expression.Call call, String template) {
        return Fragment.of(
                template,
                translator.write(call.arguments().get(0)),
                translator.dialect() == Dialect.SPARK
                        ? Fragment.atom(Dialect.SPARK.string(
                                translator.constant(call, 1).replace("\\", "\\\\")))
                        : translator.write(call.arguments().get(1)));
    }

    /** DuckDB and Spark skip NULLs here. */
    private Fragment extreme(String name, List<Fragment> values) {
        if (values.size() == 1) {
            return values.get(0);
        }
        if (!translator.dialect().isTrinoLike()) {
            return Fragment.call(name + (translator.dialect() == Dialect.SPARK ? "" : "_ignore_nulls"), values);
        }
        return Fragment.call(
                name,
                IntStream.range(0, values.size())
                        .mapToObj(first -> {
                            List<Fragment> rotated = new ArrayList<>(values);
                            Collections.rotate(rotated, -first);
                            return Fragment.call("coalesce", rotated);
                        })
                        .toList());
    }

    private Fragment joined(List<Expression> parts, String each) {
        String sql = parts.stream()
                .map(part -> each.equals("$0")
                        ? translator.as(part, Casts.TEXT)
                        : Fragment.of(each, translator.as(part, Casts.TEXT)))
                .map(part -> part.at(Binding.ATOM))
                .collect(joining(" || "));
        return new Fragment(sql, Binding.COMPARISON);
    }

    private boolean positive(Expression.Call call, int position) {
        return translator.constant(call, position).matches("[1-9]\\d*");
    }

    private Fragment fill(Expression.Call call, String template) {
        return Fragment.of(
                template, call.arguments().stream().map(translator::write).toArray(Fragment[]::new));
    }

    private Fragment fill(Expression.Call call, String spark, String trino, String snowflake) {
        return fill(call, translator.dialect().pick(spark, trino, snowflake));
    }
}
