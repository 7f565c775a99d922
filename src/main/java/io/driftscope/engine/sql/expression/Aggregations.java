package io.driftscope.engine.sql.expression;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.sql.Dialect;
import io.driftscope.question.Expression;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** Aggregates. Sums cannot overflow, and an average is a sum over a count, as engines round their own. */
record Aggregations(Translator translator) {
    Fragment write(Expression.Call call) {
        Dialect dialect = translator.dialect();
        List<Expression> arguments = call.arguments();
        return switch (call.name() + "/" + arguments.size()) {
            case "count_star/0" ->
                apply(
                        "count",
                        call,
                        Fragment.atom(
                                dialect == Dialect.SNOWFLAKE && call.filter().isPresent() ? "1" : "*"));
            case "count/1", "min/1", "max/1" -> apply(call.name(), call, translator.write(arguments.get(0)));
            case "sum/1", "count_if/1", "countif/1", "fsum/1", "kahan_sum/1" -> sum(call);
            case "avg/1", "mean/1", "favg/1" ->
                Fragment.of(
                        "#0 / nullif($1, 0)",
                        translator.typing().familyOf(arguments.get(0)).isFloating()
                                ? sum(call)
                                : sum(call).cast("DOUBLE"),
                        apply("count", call, translator.write(arguments.get(0))));
            case "bool_and/1", "bool_or/1" ->
                apply(
                        dialect == Dialect.SNOWFLAKE ? call.name().replace("_", "") + "_agg" : call.name(),
                        call,
                        translator.condition(arguments.get(0)));
            case "stddev/1" -> statistic("stddev_samp", call);
            case "variance/1" -> statistic("var_samp", call);
            case "stddev_samp/1", "stddev_pop/1", "var_samp/1", "var_pop/1", "covar_pop/2", "covar_samp/2" ->
                statistic(call.name(), call);
            case "median/1" -> percentile(call, "0.5");
            case "quantile_cont/2" -> percentile(call, translator.constant(call, 1));
            default -> throw Translator.unknown(call);
        };
    }

    private Fragment sum(Expression.Call call) {
        Expression value = call.arguments().get(0);
        SqlType type = translator.typing().typeOf(value);
        Fragment written = translator.write(value);
        return apply(
                "sum",
                call,
                switch (TypeFamily.of(type)) {
                    case BOOLEAN -> written.cast("INTEGER");
                    case INTEGER ->
                        type.name().equals("BIGINT") && translator.dialect() != Dialect.SNOWFLAKE
                                ? written.cast("DECIMAL(38, 0)")
                                : written;
                    case FLOAT -> written.cast("DOUBLE");
                    case DECIMAL, DOUBLE -> written;
                    default -> throw new Untranslatable(call.name() + "() of " + type.name());
                });
    }

    private Fragment statistic(String name, Expression.Call call) {
        return apply(
                name,
                call,
                call.arguments().stream()
                        .map(value -> translator.as(value, Casts.DOUBLE))
                        .toArray(Fragment[]::new));
    }

    /** Trino has only approximate percentiles, and DuckDB cuts those of decimals to the column's scale. */
    private Fragment percentile(Expression.Call call, String fraction) {
        if (translator.dialect().isTrinoLike()
                || call.distinct()
                || !call.orderBy().isEmpty()
                || fraction.startsWith("-")
                || translator.typing().familyOf(call) != TypeFamily.DOUBLE) {
            throw Translator.unknown(call);
        }
        Fragment value = translator.as(call.arguments().get(0), Casts.DOUBLE);
        return translator.dialect() == Dialect.SPARK
                ? apply("percentile", call, value, Fragment.atom(new BigDecimal(fraction).toPlainString()))
                : Fragment.atom("percentile_cont(" + new BigDecimal(fraction).toPlainString()
                        + ") WITHIN GROUP (ORDER BY " + guarded(value, call).sql() + ")");
    }

    private Fragment apply(String name, Expression.Call call, Fragment... arguments) {
        boolean hasFilterClause = translator.dialect() != Dialect.SNOWFLAKE;
        List<Fragment> values = Stream.of(arguments)
                .map(value -> hasFilterClause ? value : guarded(value, call))
                .toList();
        return Fragment.atom(name + "(" + (call.distinct() ? "DISTINCT " : "") + Fragment.list(values) + ")"
                + call.filter()
                        .filter(filter -> hasFilterClause)
                        .map(filter ->
                                " FILTER (WHERE " + translator.condition(filter).sql() + ")")
                        .orElse(""));
    }

    private Fragment guarded(Fragment value, Expression.Call call) {
        return call.filter()
                .map(filter -> Fragment.of("CASE WHEN $0 THEN $1 END", translator.condition(filter), value))
                .orElse(value);
    }
}
