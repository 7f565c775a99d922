package io.driftscope.engine.sql.expression;

import static java.util.stream.Collectors.joining;

import io.driftscope.task.Plural;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A piece of SQL that knows how tightly it binds, so that it gets only the brackets that it needs. */
public record Fragment(String sql, Binding binding) {
    private static final int MAX_LENGTH = 1_000_000;
    private static final Pattern PLACE = Pattern.compile("([$#])(\\d)");

    public enum Binding {
        OR,
        AND,
        NOT,
        COMPARISON,
        SUM,
        PRODUCT,
        ATOM;

        Binding tighter() {
            return Stream.of(values())
                    .filter(other -> other.compareTo(this) > 0)
                    .findFirst()
                    .orElse(ATOM);
        }
    }

    public Fragment {
        if (sql.length() > MAX_LENGTH) {
            throw new Untranslatable(
                    "so many nested operations that its SQL passes " + Plural.of(MAX_LENGTH, "character"));
        }
    }

    public static Fragment atom(String sql) {
        return new Fragment(sql, Binding.ATOM);
    }

    public static Fragment call(String name, List<Fragment> arguments) {
        return atom(name + "(" + list(arguments) + ")");
    }

    static String list(List<Fragment> items) {
        return items.stream().map(Fragment::sql).collect(joining(", "));
    }

    /** Left to right; brackets on the right keep {@code a - (b - c)} and the order of floating-point sums. */
    public static Fragment chain(String operator, Binding binding, List<Fragment> operands) {
        Binding tighter = binding.tighter();
        boolean compares = binding == Binding.COMPARISON;
        return new Fragment(
                IntStream.range(0, operands.size())
                        .mapToObj(i -> operands.get(i).at(i == 0 && !compares ? binding : tighter))
                        .collect(joining(" " + operator + " ")),
                binding);
    }

    /** Fills a template: {@code $0} is an argument as it is, and {@code #0} is one as an operand. */
    public static Fragment of(String template, Fragment... arguments) {
        String sql = PLACE.matcher(template).replaceAll(place -> {
            Fragment argument = arguments[Integer.parseInt(place.group(2))];
            return Matcher.quoteReplacement(place.group(1).equals("$") ? argument.sql() : argument.at(Binding.ATOM));
        });
        return new Fragment(sql, bindingOf(template));
    }

    private static Binding bindingOf(String template) {
        String outer = template;
        for (String last = ""; !outer.equals(last); outer = outer.replaceAll("\\([^()]*\\)", "")) {
            last = outer;
        }
        if (!outer.contains(" ") || (outer.startsWith("CASE ") && outer.endsWith(" END"))) {
            return Binding.ATOM;
        }
        return outer.matches("\\S+( [*/%] \\S+)+")
                ? Binding.PRODUCT
                : outer.matches("\\S+( [-+*/%] \\S+)+")
                        ? Binding.SUM
                        : outer.startsWith("NOT ") ? Binding.NOT : Binding.COMPARISON;
    }

    /** The SQL for a place that needs at least this binding. */
    public String at(Binding needed) {
        return binding.compareTo(needed) >= 0 ? sql : "(" + sql + ")";
    }

    public Fragment cast(String type) {
        return atom("CAST(" + sql + " AS " + type + ")");
    }
}
