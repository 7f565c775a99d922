package io.driftscope.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Distinguishes names that label a credential, such as {@code AccountKey}, from those that only mention one, such as
 * {@code token_url}.
 */
final class CredentialNames {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");
    /** These tell credentials apart, as in {@code password_prod}. */
    private static final Set<String> QUALIFIERS = words(
            "prod production dev test staging old new value plain raw b base json pem hash header string data primary secondary");

    private static final Set<String> WHOLE_WORDS = words("pass pw auth sas sig jwt pat bearer creds dbpass pgpass");
    private static final Pattern ENDING =
            Pattern.compile("(password|passwd|pwd|passphrase|passcode|secrets?|credentials?|authorization|cookie"
                    + "|(?<!page|resume|continuation|idempotency)token"
                    + "|(api|access|secret|private|account|shared|sas|..cryption|licen[cs]e|signing|master|client|auth"
                    + "|subscription|app|application|storage|ssh|session|sse|service|admin|hmac|functions)key"
                    + "|accesskeyid|userinfo|(^|amz|goog|access)signature)$");
    /** Hadoop and Iceberg put the storage account's name last. */
    private static final Pattern PER_ACCOUNT =
            Pattern.compile("(?i)\\.(account\\.key|sas|sas-token|client\\.secret|connection-string)\\.");

    private CredentialNames() {}

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }

    static boolean isCredential(String name) {
        List<String> words = new ArrayList<>(BETWEEN_WORDS
                .splitAsStream(name)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList());
        while (!words.isEmpty() && QUALIFIERS.contains(words.get(words.size() - 1))) {
            words.remove(words.size() - 1);
        }
        return !words.isEmpty()
                && (WHOLE_WORDS.contains(words.get(words.size() - 1))
                        || ENDING.matcher(String.join("", words)).find()
                        || PER_ACCOUNT.matcher(name).find());
    }
}
