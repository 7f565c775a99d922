package io.driftscope.report;

import static java.util.stream.Collectors.joining;

import io.driftscope.question.FilterForm;
import io.driftscope.question.FilterForms;
import java.math.BigDecimal;
import java.util.Optional;

/** A filter in plain words, where it is simple enough. */
public final class FilterText {
    private static final int VALUES_NAMED = 3;

    private FilterText() {}

    public static String of(String sql) {
        return FilterForms.parse(sql)
                .map(form -> form.column() + ": " + describe(form))
                .orElseGet(() -> Figures.printable(sql));
    }

    private static String describe(FilterForm form) {
        if (form instanceof FilterForm.Values values) {
            int unnamed = values.values().size() - VALUES_NAMED;
            return (values.excluded() ? "not " : "")
                    + values.values().stream()
                            .limit(VALUES_NAMED)
                            .map(value -> Figures.key(value.orElse(null)))
                            .collect(joining(", "))
                    + (unnamed > 0 ? " and " + unnamed + " more" : "");
        }
        if (form instanceof FilterForm.Days days) {
            return days.first().isPresent() && days.last().isPresent()
                    ? Moments.range(days.first().get(), days.last().get())
                    : range(
                            days.first().map(day -> Moments.range(day, day)),
                            days.last().map(day -> Moments.range(day, day)));
        }
        FilterForm.Amounts amounts = (FilterForm.Amounts) form;
        return range(
                amounts.least().map(BigDecimal::toPlainString), amounts.most().map(BigDecimal::toPlainString));
    }

    private static String range(Optional<String> low, Optional<String> high) {
        return (low.map(end -> "from " + end).orElse("")
                        + high.map(end -> " up to " + end).orElse(""))
                .strip();
    }
}
