package io.driftscope.bundle.redaction;

import io.driftscope.secrets.CredentialMask;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Masks credentials, and blanks the values of dropped columns, in what people and pipelines wrote.
 *
 * @param values as {@link DroppedValues} finds them
 */
public record TextRedactor(Map<String, Integer> values) implements UnaryOperator<String> {
    public static final String MARK = "[withheld]";

    @Override
    public String apply(String text) {
        String masked = CredentialMask.inText(text);
        return values.isEmpty() ? masked : new SearchedText(masked).replacing(values, MARK);
    }
}
