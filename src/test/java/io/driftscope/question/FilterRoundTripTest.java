package io.driftscope.question;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a picker builds can be read back from its SQL, and nothing else is taken for a picker's. */
class FilterRoundTripTest {
    static Stream<FilterForm> forms() {
        List<FilterForm> forms = new ArrayList<>();
        Optional<LocalDate> day = Optional.of(LocalDate.parse("2024-02-29"));
        for (String column : List.of("country", "\"it's 2 \"\"x\"\"\"", "address.\"zip code\"")) {
            for (boolean either : List.of(false, true)) {
                forms.add(new FilterForm.Values(
                        column, List.of(Optional.of("O'Neil, 5"), Optional.of("")), true, either));
                forms.add(new FilterForm.Values(column, List.of(Optional.of("NULL"), Optional.empty()), true, either));
                forms.add(new FilterForm.Values(column, List.of(Optional.empty()), true, either));
                forms.add(new FilterForm.Values(column, List.of(Optional.of("-1.5"), Optional.of("2")), false, either));
                forms.add(new FilterForm.Days(column, either, day, day));
                forms.add(new FilterForm.Days(column, either, day, day.map(first -> first.plusDays(7))));
                forms.add(new FilterForm.Days(column, either, Optional.empty(), day));
            }
            forms.add(
                    new FilterForm.Amounts(column, Optional.of(new BigDecimal("-0.50")), Optional.of(BigDecimal.TEN)));
            forms.add(new FilterForm.Amounts(column, Optional.of(BigDecimal.ONE), Optional.empty()));
        }
        return forms.stream();
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aFormIsReadBack(FilterForm form) {
        assertThat(FilterForms.parse(form.sql())).contains(form);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a = 'x' AND b = 'y'", "a = 'x' OR b IS NULL", "a > 5", "lower(a) = 'x'", "a = b"})
    void otherSqlIsLeftAlone(String sql) {
        assertThat(FilterForms.parse(sql)).isEmpty();
    }
}
