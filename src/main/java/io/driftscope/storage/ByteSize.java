package io.driftscope.storage;

import io.driftscope.task.Plural;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of bytes as people write them, in powers of 1,000. */
public final class ByteSize {
    private static final String PREFIXES = "kmgt";
    private static final Pattern FORM = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,6})?) *(?:([kmgt])(i?))?b?");

    private ByteSize() {}

    /** Reads {@code 500 MB}, {@code 1.5g}, {@code 2GiB} or a plain count. */
    public static OptionalLong parse(String text) {
        Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!form.matches()) {
            return OptionalLong.empty();
        }
        double unit = form.group(2) == null
                ? 1
                : Math.pow(form.group(3).isEmpty() ? 1000 : 1024, PREFIXES.indexOf(form.group(2)) + 1);
        return OptionalLong.of(Math.round(Double.parseDouble(form.group(1)) * unit));
    }

    public static String format(long bytes) {
        if (bytes < 1000) {
            return Plural.of(bytes, "byte");
        }
        int power = Math.min(PREFIXES.length(), (int) (Math.log10(bytes * 1.0005) / 3));
        double amount = bytes / Math.pow(1000, power);
        return String.format(Locale.ROOT, amount < 10 ? "%.1f %cB" : "%.0f %cB", amount, "kMGT".charAt(power - 1));
    }
}
