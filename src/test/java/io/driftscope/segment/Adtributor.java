package io.driftscope.segment;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * The baseline: the method of Bhagwan et al. (NSDI 2014), which names values of a single dimension. It takes the most
 * surprising values that each explain a tenth of the change until they explain two thirds, in the most surprising
 * dimension. A is the forecast.
 */
final class Adtributor {
    private static final double MIN_POWER = 0.1;
    private static final double ENOUGH_POWER = 0.67;

    private record Element(Segment.Condition condition, double power, double surprise) {}

    private Adtributor() {}

    static Set<Set<Segment.Condition>> search(Planted table) {
        List<Element> best = List.of();
        for (int d = 0; d < table.dimensions().size(); d++) {
            List<Element> chosen = new ArrayList<>();
            double explained = 0;
            for (Element element : elements(table, d)) {
                if (element.power() > MIN_POWER && explained <= ENOUGH_POWER) {
                    chosen.add(element);
                    explained += element.power();
                }
            }
            if (explained > ENOUGH_POWER && surprise(chosen) > surprise(best)) {
                best = chosen;
            }
        }
        return best.stream().map(element -> Set.of(element.condition())).collect(toSet());
    }

    /** Most surprising first. */
    private static List<Element> elements(Planted table, int dimension) {
        Amount allBefore = total(table.rows(), Planted.Row::before);
        Amount allAfter = total(table.rows(), Planted.Row::after);
        List<Element> elements = new ArrayList<>();
        table.rows().stream()
                .collect(groupingBy(row -> row.values().get(dimension)))
                .forEach((value, rows) -> {
                    Amount before = total(rows, Planted.Row::before);
                    Amount after = total(rows, Planted.Row::after);
                    double effect = after.value() - before.value();
                    double surprise = divergence(before.value() / allBefore.value(), after.value() / allAfter.value());
                    if (table.ratio()) {
                        effect = ((allBefore.value() + effect)
                                        / (allBefore.denominator() + after.denominator() - before.denominator()))
                                - (allBefore.value() / allBefore.denominator());
                        surprise += divergence(
                                before.denominator() / allBefore.denominator(),
                                after.denominator() / allAfter.denominator());
                    }
                    elements.add(new Element(
                            new Segment.Condition(table.dimensions().get(dimension), value), effect, surprise));
                });
        double allEffects = elements.stream().mapToDouble(Element::power).sum();
        return elements.stream()
                .map(element -> new Element(element.condition(), element.power() / allEffects, element.surprise()))
                .sorted(Comparator.comparingDouble(Element::surprise).reversed())
                .toList();
    }

    /** One value's term of the Jensen-Shannon divergence. */
    private static double divergence(double p, double q) {
        return DoubleStream.of(p, q)
                .filter(share -> share > 0)
                .map(share -> share * Math.log(2 * share / (p + q)) / 2)
                .sum();
    }

    private static double surprise(List<Element> elements) {
        return elements.stream().mapToDouble(Element::surprise).sum();
    }

    private static Amount total(List<Planted.Row> rows, Function<Planted.Row, Amount> side) {
        return rows.stream().map(side).reduce(Amount.NONE, Amount::plus);
    }
}
