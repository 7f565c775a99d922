package io.driftscope.engine.sql.expression;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.dialect.SqlDialect;
import io.driftscope.engine.dialect.SqlFeature;
import io.driftscope.question.Expression;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Aggregates. Sums cannot overflow, and an average is a sum over a count, as engines round their own. */
record Aggregations(Translator translator) {
    Fragment write(Expression.Call call) {
        SqlDialect dialect = translator.dialect();
        List<Expression> arguments = call.arguments();
        return switch (call.name() + "/" + arguments.size()) {
            case "count_star/0" ->
                apply(
                        "count",
                        call,
                        Fragment.atom(!hasFilterClause() && call.filter().isPresent() ? "1" : "*"));
            case "count/1" -> apply("count", call, counted(arguments.get(0)));
            case "min/1", "max/1" -> apply(call.name(), call, translator.write(arguments.get(0)));
            case "sum/1", "count_if/1", "countif/1", "fsum/1", "kahan_sum/1" -> sum(call);
            case "avg/1", "mean/1", "favg/1" ->
                Fragment.of(
                        "#0 / nullif($1, 0)",
                        translator.typing().familyOf(arguments.get(0)).isFloating()
                                ? sum(call)
                                : sum(call).cast(dialect.typeName(Casts.DOUBLE)),
                        apply("count", call, translator.write(arguments.get(0))));
            case "bool_and/1", "bool_or/1" ->
                apply(dialect.booleanAggregate(call.name()), call, translator.condition(arguments.get(0)));
            case "stddev/1" -> statistic("stddev_samp", call);
            case "variance/1" -> statistic("var_samp", call);
            case "stddev_samp/1", "stddev_pop/1", "var_samp/1", "var_pop/1", "covar_pop/2", "covar_samp/2" ->
                statistic(call.name(), call);
            case "median/1" -> percentile(call, "0.5");
            case "quantile_cont/2" -> percentile(call, translator.constant(call, 1));
            default -> throw Translator.unknown(call);
        };
    }

    private Fragment counted(Expression value) {
        return value instanceof Expression.Call row
                        && row.name().equals("row")
                        && !translator.typing().isConstant(row)
                ? translator
                        .dialect()
                        .tuple(row.arguments().stream().map(this::comparable).toList())
                : translator.write(value);
    }

    private Fragment comparable(Expression value) {
        return translator
                .casts()
                .comparable(translator.write(value), translator.typing().typeOf(value));
    }

    private Fragment sum(Expression.Call call) {
        SqlDialect dialect = translator.dialect();
        Expression value = call.arguments().get(0);
        SqlType type = translator.typing().typeOf(value);
        Fragment written = translator.write(value);
        return apply(
                "sum",
                call,
                switch (TypeFamily.of(type)) {
                    case BOOLEAN -> written.cast(dialect.typeName(Casts.INTEGER));
                    case INTEGER ->
                        type.name().equals("BIGINT") && !dialect.supports(SqlFeature.WIDE_INTEGER_SUM)
                                ? written.cast(dialect.typeName(Casts.WIDE_INTEGER))
                                : written;
                    case FLOAT -> written.cast(dialect.typeName(Casts.DOUBLE));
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

    /** DuckDB truncates the percentile of a decimal to the column's scale. */
    private Fragment percentile(Expression.Call call, String fraction) {
        Optional<String> template = translator.dialect().percentile();
        if (template.isEmpty()
                || call.distinct()
                || !call.orderBy().isEmpty()
                || fraction.startsWith("-")
                || translator.typing().familyOf(call) != TypeFamily.DOUBLE) {
            throw Translator.unknown(call);
        }
        Fragment value = translator.as(call.arguments().get(0), Casts.DOUBLE);
        return filtered(
                Fragment.of(
                                template.get(),
                                guarded(value, call),
                                Fragment.atom(new BigDecimal(fraction).toPlainString()))
                        .sql(),
                call);
    }

    private Fragment apply(String name, Expression.Call call, Fragment... arguments) {
        List<Fragment> values =
                Stream.of(arguments).map(value -> guarded(value, call)).toList();
        return filtered(name + "(" + (call.distinct() ? "DISTINCT " : "") + Fragment.list(values) + ")", call);
    }

    private Fragment filtered(String aggregate, Expression.Call call) {
        return Fragment.atom(aggregate
                + call.filter()
                        .filter(filter -> hasFilterClause())
                        .map(filter ->
                                " FILTER (WHERE " + translator.condition(filter).sql() + ")")
                        .orElse(""));
    }

    /** Where there is no FILTER clause, the argument is NULL in the rows that the filter leaves out. */
    private Fragment guarded(Fragment value, Expression.Call call) {
        return call.filter()
                .filter(filter -> !hasFilterClause())
                .map(filter -> Fragment.of("CASE WHEN $0 THEN $1 END", translator.condition(filter), value))
                .orElse(value);
    }

    private boolean hasFilterClause() {
        return translator.dialect().supports(SqlFeature.FILTER_CLAUSE);
    }
}
