package io.driftscope.question;

import java.util.Optional;

/**
 * What a metric says about how it is shown.
 *
 * @param comparesPeriods whether it is the relative change from one period to another
 */
public record Display(Optional<DisplayFormat> format, boolean comparesPeriods) {
    public static final Display PLAIN = new Display(Optional.empty(), false);

    public boolean isPercent() {
        return format.filter(DisplayFormat::isPercent).isPresent();
    }
}
