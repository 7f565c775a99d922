package io.driftscope.check;

import io.driftscope.compute.metric.Change;
import io.driftscope.compute.metric.Measure;
import io.driftscope.task.UserException;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How far a metric may move, either way: an amount, or a percentage of its value at A. */
public record Limit(BigDecimal size, boolean isPercent) {
    private static final Pattern PERCENT = Pattern.compile("(?i)(%|％|percent|pct)$");
    private static final Pattern PLAIN = Pattern.compile("(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][+-]?\\d{1,2})?");
    private static final Pattern ONE_COMMA_BEFORE_THREE = Pattern.compile("[1-9]\\d{0,2},\\d{3}");
    private static final Pattern COMMA_GROUPS = Pattern.compile("[1-9]\\d{0,2}(,\\d{2,3}){0,12},\\d{3}(\\.\\d+)?");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("(\\d+|[1-9]\\d{0,2}(\\.\\d{3}){1,12}),\\d+");

    /** Takes the ways in which people write numbers, and refuses the one that can be read in two. */
    public static Limit parse(String text) {
        String compact = text.replaceAll("[\\s\\u00A0\\u202F_'’]", "").replaceFirst("^(±|\\+/-|\\+)", "");
        Matcher percent = PERCENT.matcher(compact);
        boolean isPercent = percent.find();
        String number = isPercent ? compact.substring(0, percent.start()) : compact;
        if (ONE_COMMA_BEFORE_THREE.matcher(number).matches()) {
            throw new UserException(
                    "The limit " + text + " could be " + number.replace(",", "") + " or " + number.replace(',', '.')
                            + ".",
                    "Write one of those.");
        } else if (COMMA_GROUPS.matcher(number).matches()) {
            number = number.replace(",", "");
        } else if (DECIMAL_COMMA.matcher(number).matches()) {
            number = number.replace(".", "").replace(',', '.');
        }
        if (!PLAIN.matcher(number).matches()) {
            throw new UserException(
                    "\"" + text + "\" is not a valid limit.",
                    "Write a percentage such as 2%, or an amount such as 500, without a minus: it holds both ways.");
        }
        return new Limit(new BigDecimal(number), isPercent);
    }

    /** A move that has no size, as when an average appears or disappears, exceeds every limit; and any move from zero exceeds every percentage. */
    boolean isExceededBy(Change change, Measure measure) {
        if (!change.moved()) {
            return false;
        }
        BigDecimal before =
                Change.number(change.before()).orElse(BigDecimal.ZERO).abs();
        BigDecimal allowed = isPercent ? before.multiply(size).movePointLeft(2) : size;
        // Floats that are added in another order, as after a compaction, differ in their last digits.
        BigDecimal noise = measure.type().isFloating() ? before.movePointLeft(12) : BigDecimal.ZERO;
        return change.amount()
                .map(delta -> delta.abs().compareTo(allowed.add(noise)) > 0)
                .orElse(true);
    }

    @Override
    public String toString() {
        return size.stripTrailingZeros().toPlainString() + (isPercent ? "%" : "");
    }
}
