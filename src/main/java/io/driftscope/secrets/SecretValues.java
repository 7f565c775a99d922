package io.driftscope.secrets;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells which properties hold secrets, and which values only refer to one. */
public final class SecretValues {
    /** Stands for a secret that is in the keychain, or else is asked for. */
    public static final String KEPT = "${secret}";

    static final Pattern REFERENCE = Pattern.compile("\\$\\{([A-Za-z_][A-Za-z0-9_]*)}");

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(^|[._-])(password|passwd|pwd|passphrase|secret|secret[._-]?(access[._-]?)?key|token|credential|credentials[._-]json|authorization|cookie|(api|private|account|encryption|decryption|sse)[._-]?key)$"
                    + "|(password|secret|accesstoken|sessiontoken)$|^adls\\.(sas-token|connection-string)\\.|^urn:ietf:params:oauth:token-type:");
    private static final Pattern INSIDE_ADDRESS = Pattern.compile(
            "(?i)://[^/:@\\s]*+:([^/\\s]+)@|[?&;](?:\\w*password|pwd|\\w*token|\\w*secret|sig|x-amz-signature)=([^&;\\s]+)");

    private SecretValues() {}

    public static boolean isSecret(String key) {
        return SECRET_NAME.matcher(key.toLowerCase(Locale.ROOT)).find();
    }

    /** Whether writing this property down would give a secret away. */
    public static boolean isExposed(String key, String value) {
        if (isSecret(key) && !value.isEmpty()) {
            // What comes before the reference is a client's id or a scheme, as in id:${SECRET} and Bearer ${TOKEN}.
            return !isReference(value.substring(Math.max(value.lastIndexOf(':'), value.lastIndexOf(' ')) + 1));
        }
        return insideAddress(value).stream().anyMatch(secret -> !isReference(secret));
    }

    private static boolean isReference(String value) {
        return REFERENCE.matcher(value).matches();
    }

    /** The passwords and tokens in the URLs that a text holds. */
    static List<String> insideAddress(String text) {
        return INSIDE_ADDRESS
                .matcher(text)
                .results()
                .map(found -> found.group(found.group(1) == null ? 2 : 1))
                .toList();
    }
}
