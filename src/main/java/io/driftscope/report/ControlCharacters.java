package io.driftscope.report;

import java.io.FilterWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;

/**
 * Writes out as escapes the characters that would steer a terminal, or reorder the text around them. Those that JSON
 * allows in a string get JSON's own escape, so a JSON document keeps its meaning.
 */
public final class ControlCharacters {
    private ControlCharacters() {}

    private static boolean isControl(int unit) {
        return Character.isISOControl(unit)
                ? unit != '\n' && unit != '\t'
                : unit == 0x061C
                        || unit == 0x200E
                        || unit == 0x200F
                        || (unit >= 0x2028 && unit <= 0x202E)
                        || (unit >= 0x2066 && unit <= 0x206F)
                        || (unit >= 0xFFF9 && unit <= 0xFFFB);
    }

    /** Line breaks and tabs stay. Text without a control character is returned as it is. */
    public static String escaped(String text) {
        StringBuilder result = new StringBuilder(0);
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            if (isControl(unit) && !text.startsWith("\r\n", i)) {
                result.append(text, copied, i)
                        .append(
                                unit == '\r'
                                        ? "\\r"
                                        : String.format(Locale.ROOT, unit < ' ' ? "\\x%02x" : "\\u%04x", (int) unit));
                copied = i + 1;
            }
        }
        return copied == 0 ? text : result.append(text, copied, text.length()).toString();
    }

    /** Escapes all that is written through it. */
    public static Writer escaping(Writer target) {
        return new FilterWriter(target) {
            // A carriage return waits for the next write, which may bring its line feed.
            private String held = "";

            @Override
            public void write(String text, int offset, int length) throws IOException {
                String whole = held + text.substring(offset, offset + length);
                held = whole.endsWith("\r") ? "\r" : "";
                out.write(escaped(whole.substring(0, whole.length() - held.length())));
            }

            @Override
            public void write(char[] text, int offset, int length) throws IOException {
                write(new String(text, offset, length));
            }

            @Override
            public void write(int unit) throws IOException {
                write(String.valueOf((char) unit));
            }
        };
    }
}
