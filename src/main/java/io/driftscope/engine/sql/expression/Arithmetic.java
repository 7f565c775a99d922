package io.driftscope.engine.sql.expression;

import static java.util.Objects.requireNonNullElse;

import io.driftscope.duckdb.SqlType;
import io.driftscope.engine.dialect.SqlDialect;
import io.driftscope.engine.dialect.SqlFeature;
import io.driftscope.engine.dialect.SqlFunction;
import io.driftscope.engine.sql.Typing;
import io.driftscope.engine.sql.expression.Fragment.Binding;
import io.driftscope.question.Expression;
import java.util.List;
import java.util.Optional;

/** Operators and functions on numbers. Division is in floating point, and by zero it gives what DuckDB gives. */
record Arithmetic(Translator translator) {
    Optional<Fragment> write(Expression.Call call) {
        SqlType type = translator.typing().typeOf(call);
        List<Expression> arguments = call.arguments();
        if (!type.isNumber()
                || !arguments.stream()
                        .allMatch(value -> translator.typing().familyOf(value).isNumber())) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (call.name() + "/" + arguments.size()) {
                    case "+/1" -> translator.write(arguments.get(0));
                    case "-/1" ->
                        new Fragment("-" + translator.write(arguments.get(0)).at(Binding.ATOM), Binding.SUM);
                    case "+/2", "-/2" -> Fragment.chain(call.name(), Binding.SUM, operands(arguments, type));
                    case "*/2" -> Fragment.chain("*", Binding.PRODUCT, operands(arguments, type));
                    case "//2" -> quotient(arguments, type);
                    case "///2" -> type.isFloating() ? null : wholeQuotient(arguments, type);
                    case "%/2", "mod/2" ->
                        translator.dialect().remainder(operands(arguments, type).get(0), divisor(arguments.get(1)));
                    case "abs/1", "sign/1", "floor/1", "sqrt/1", "ln/1", "exp/1" -> function(call.name(), call, type);
                    case "ceil/1", "ceiling/1" -> function("ceil", call, type);
                    case "pow/2", "power/2", "**/2", "^/2" -> function("power", call, type);
                    case "log/1", "log10/1" ->
                        translator.call(SqlFunction.LOG10, translator.as(arguments.get(0), type));
                    case "round/1" -> function("round", call, type);
                    case "round/2" -> round(call, type);
                    default -> null;
                });
    }

    private Fragment function(String name, Expression.Call call, SqlType type) {
        return Fragment.call(
                name,
                call.arguments().stream()
                        .map(value -> type.isFloating() ? translator.as(value, type) : translator.write(value))
                        .toList());
    }

    private List<Fragment> operands(List<Expression> arguments, SqlType type) {
        return arguments.stream().map(value -> translator.like(value, type)).toList();
    }

    private Fragment quotient(List<Expression> arguments, SqlType type) {
        SqlDialect dialect = translator.dialect();
        Fragment dividend = translator.as(arguments.get(0), type);
        Fragment divisor = translator.like(arguments.get(1), type);
        Fragment plain = Fragment.chain("/", Binding.PRODUCT, List.of(dividend, divisor));
        Fragment safe = dialect.supports(SqlFeature.IEEE_DIVISION) || isNeverZero(arguments.get(1))
                ? plain
                : Fragment.of(
                        "CASE WHEN #1 = 0 THEN #0 * $2 ELSE $3 END",
                        dividend,
                        divisor,
                        Literals.of(dialect, Casts.DOUBLE, "inf"),
                        plain);
        return TypeFamily.of(type) == TypeFamily.FLOAT && !dialect.supports(SqlFeature.FLOAT_QUOTIENT)
                ? safe.cast(dialect.typeName(type))
                : safe;
    }

    private Fragment wholeQuotient(List<Expression> arguments, SqlType type) {
        return Fragment.of(
                translator.dialect().integerDivision(type),
                translator.write(arguments.get(0)),
                divisor(arguments.get(1)));
    }

    private Fragment divisor(Expression value) {
        return isNeverZero(value) ? translator.write(value) : Fragment.of("nullif($0, 0)", translator.write(value));
    }

    private boolean isNeverZero(Expression value) {
        Typing typing = translator.typing();

        if (value instanceof Expression.Call call && call.name().equals("nullif")) {
            return typing.isConstant(call.arguments().get(1))
                    && "0".equals(typing.valueOf(call.arguments().get(1)));
        }
        return typing.isConstant(value)
                && requireNonNullElse(typing.valueOf(value), "").matches("-?[0.]*[1-9].*");
    }

    /** DuckDB scales a float, rounds it and scales it back; Spark would round its decimal digits, which differs at ties. */
    private Fragment round(Expression.Call call, SqlType type) {
        String digits = translator.constant(call, 1);
        Fragment value = translator.write(call.arguments().get(0));
        if (!type.isFloating()) {
            return Fragment.of("round($0, $1)", value, Fragment.atom(digits));
        }
        Fragment rounded = Fragment.of(
                digits.startsWith("-") ? "round(#0 / $1) * $1" : "round(#0 * $1) / $1",
                value,
                Fragment.atom("1E" + digits.replace("-", "")));
        return TypeFamily.of(type) == TypeFamily.FLOAT
                ? rounded.cast(translator.dialect().typeName(type))
                : rounded;
    }
}
