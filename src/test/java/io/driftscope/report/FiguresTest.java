package io.driftscope.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.driftscope.compute.metric.Measure;
import io.driftscope.duckdb.SqlType;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
    private static Measure measure(String type) {
        return new Measure("m", new SqlType(type), true, true, true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DECIMAL(38,2) | -123456789012345678901.10 | −123,456,789,012,345,678,901.10
            BIGINT        | 9223372036854775807       | 9,223,372,036,854,775,807
            DOUBLE        | 0.30000000000000004       | 0.30
            DOUBLE        | 1234.5678                 | 1,234.57
            DOUBLE        | 0.00012345678             | 0.0001235
            DOUBLE        | 1e+30                     | 1.000e+30
            DOUBLE        | -0.0                      | 0.00
            DOUBLE        | nan                       | nan
            """)
    void onlyFloatsAreRounded(String type, String text, String shown) {
        assertThat(Figures.value(text, measure(type))).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"0|0%", "0.068|+6.8%", "-0.0195|−2.0%", "0.00041|+0.04%", "0.0000001|+<0.001%", "12.345|+1,235%"})
    void aSmallChangeNeverLooksLikeNone(BigDecimal fraction, String shown) {
        assertThat(Figures.signedPercent(Optional.of(fraction))).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({"0,0", "0.25,0.25", "999,999", "999.9,1k", "-1234567,−1.23M", "999999999,1B", "1e15,1.0e+15"})
    void compactFiguresCarryIntoTheNextUnit(double value, String shown) {
        assertThat(Figures.compact(value)).isEqualTo(shown);
    }

    @Test
    void keysThatCouldBeConfusedLookDifferent() {
        assertThat(Stream.of(null, "NULL", "", " ", "a", "a ", "a\n").map(Figures::key))
                .doesNotHaveDuplicates()
                .noneMatch(String::isBlank);
    }
}
