package io.driftscope.secrets;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Masks the credentials in text that others wrote, by their shape or by the name that labels them. Every pattern is
 * bounded or starts only where a word does, so the time grows with the text's length.
 */
public final class CredentialMask {
    public static final String MASK = "•••";

    private static final String QUOTED = "\\\\\".{0,4096}?\\\\\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^']++|'')*+'";
    private static final String ARGUMENT = "(" + QUOTED + "|\\S++)";

    /** In each pattern, the first group is the credential. */
    private static final List<Pattern> IN_ADDRESSES = patterns(
            // A port is not a password. A password may hold an unescaped slash or at sign.
            "://[^/:\\s\"']{0,256}+:(?!\\d{1,5}(?:[/?#;,]|$))([^\\s@\"]{1,512}+(?:@[^\\s@/?;,\"]{0,256}+(?=@))*+)@",
            // A token in the place of the user.
            "(?i:https?)://(?![a-z._-]{1,20}@)([^/:@\\s?#\"]{1,512}+)@",
            "(?i)(?:jdbc:oracle:\\w{1,8}:|\\b(?:sqlplus|sqlldr|expdp|impdp|rman) (?:-\\w+ )?(?:userid=)?)[\\w$#]{1,128}+/(\"[^\"]{1,256}+\"|[^\\s@]++)",
            // A short value is more likely a name or a ticket, unless it is letters and digits alone.
            "[?&](?i:key|code)=([\\w%+/=-]{20,}+|(?=[A-Za-z]*+\\d)(?=\\d*+[A-Za-z])[A-Za-z0-9%+=]{6,}+(?![/._-]))",
            "hooks\\.slack\\.com/\\w{1,16}/([\\w/]++)",
            "(?:discord(?:app)?\\.com/api/webhooks|webhook\\.office\\.com/webhookb2)/([\\w/@-]++)");

    private static final List<Pattern> IN_TEXT = patterns(
            "(?s)-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(.*?)(?:-----END |\\z)",
            "(?i:\\bbearer)[ +]++(?![a-z_-]{1,19}+(?![\\w.~+/=-]))([\\w.~+/=-]{6,}+)",
            "\\bBasic ((?=[A-Za-z]*+[0-9+/=])[A-Za-z0-9+/]{12,}+={0,2})",
            "\\b((?:AKIA|ASIA)[0-9A-Z]{16}(?:[:,/ ]{1,2}[A-Za-z0-9/+]{40})?)(?![A-Za-z0-9])",
            "(?<![\\w-])(eyJ[\\w-]{8,}+\\.[\\w-]++\\.[\\w-]*+|(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|[sr]k_live_|AIza|ya29\\.|hvs\\.|pypi-Ag)[\\w.-]{16,}+"
                    + "|(?:sk-(?:proj-|ant-\\w{1,8}-)?|dbt[cu]_|hf_|npm_)(?=[a-z_-]*+[A-Z0-9])(?=[a-z0-9_-]*+[A-Z])[\\w-]{20,}+|dapi[0-9a-f]{32})",
            // A login without a scheme, as in user:password@tcp(host) and user:password@host:5432.
            "(?<![\\w/:.@-])(?!mailto:)[\\w.-]++:([^\\s@:/]++)@(?!sha256:)(?:tcp\\(|[\\w.-]++[:/])",
            "(?<!\\S)(?:-u|--user|--proxy-user)[ =]?['\"]?[^\\s:]{1,256}+:(?!\\d++(?!\\S))([^\\s'\"]++)",
            "\\b(?:mysql\\w{0,8}|mariadb)\\b[^\\n]{0,300}?\\s-p" + ARGUMENT,
            "\\b(?:beeline|sshpass|mongo\\w{0,8}|(?:docker|az|helm registry) login)\\b[^\\n]{0,300}?\\s-p ?" + ARGUMENT,
            "\\b(?:sqlcmd|bcp)\\b[^\\n]{0,300}?\\s-P ?" + ARGUMENT,
            "\\bredis-cli\\b[^\\n]{0,300}?\\s-a " + ARGUMENT,
            "(?i)\\bidentified by " + ARGUMENT,
            "(?i)\\b(?:password|secret|token|credentials|(?:secret_access|master_symmetric)_key) ++('(?:[^']++|'')*+')",
            "(?i)\\b(?:authorization|cookie): *+([^\\n\"']++)");

    /** A name and the separator before its value. The first group that matches is the name. */
    private static final Pattern LABEL =
            Pattern.compile("[\"'](?:name|key)[\"']: ?[\"']([\\w.-]++)[\"'], ?[\"']value[\"']: ?"
                    + "|<name>([\\w.-]++)</name>\\s*+<value>"
                    + "|<([\\w.-]++)>"
                    + "|(?<![\\w.-])(--?[A-Za-z][\\w.-]*+)(?:[\"'], ?| ++(?![-=:]))"
                    + "|(?<![\\w.-])([\\w.-]++(?: [Kk]ey)?+)(?:\\\\?[\"'])?+[ \\t]*+(?:=>?+|%3[Dd]|:(?!//))[ \\t]*+");

    private static final Pattern LABEL_IN_ADDRESS = Pattern.compile("[?&;]([\\w.-]++)=");
    /** Up to a blank, or to a separator that another setting follows. */
    private static final Pattern VALUE =
            Pattern.compile(QUOTED + "|\\$?\\{(?:[^{}]++|}})*+}|\\[[^\\[\\]]*+]|[\"']?(?:(?i:bearer|basic|token) )?"
                    + "(?:[^\\s&;,\"'<)}]++|[&;,\"'<)}](?![\\s\"',;/)}\\]]|[\\w .-]{1,64}+[=:]|$))++");
    /** In a connection string, a value may hold blanks. */
    private static final Pattern VALUE_BETWEEN_SEMICOLONS = Pattern.compile("[^;\"'{\\n=]{1,256}+(?=;)");

    private static final Pattern NO_SECRET =
            Pattern.compile("(?i)|true|false|null|none|\\d{1,2}|\\$\\{\\w++}|\\*++|" + MASK);
    private static final Pattern IN_QUOTES = Pattern.compile("(?s)(\\\\?[\"'])(.*)\\1");
    private static final Pattern COUNT = Pattern.compile("(?:added|deleted|removed|total)-[a-z-]++");
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w.-]*+");

    private CredentialMask() {}

    private static List<Pattern> patterns(String... expressions) {
        return Stream.of(expressions).map(Pattern::compile).toList();
    }

    /** Masks the whole value where the key names a credential, and otherwise those inside it. */
    public static Map<String, String> inProperties(Map<String, String> properties) {
        Map<String, String> masked = new LinkedHashMap<>();
        properties.forEach((key, value) ->
                masked.put(PLAIN_NAME.matcher(key).matches() ? key : inText(key), inProperty(key, value)));
        return Collections.unmodifiableMap(masked);
    }

    static String inProperty(String key, String value) {
        // Most of a snapshot's summary is counts.
        if (COUNT.matcher(key).matches() && value.chars().allMatch(Character::isDigit)) {
            return value;
        }
        return CredentialNames.isCredential(key) ? masked(value) : inText(value);
    }

    /** For free text: addresses, connection strings, JSON, command lines, tokens and keys. */
    public static String inText(String text) {
        return labelled(shaped(shaped(text, IN_ADDRESSES), IN_TEXT), LABEL);
    }

    /** Only inside URLs and connection strings. This suits our own messages, where "token: FROM" is not a credential. */
    public static String inAddresses(String text) {
        return Stream.of("/", "=").anyMatch(text::contains)
                ? labelled(shaped(text, IN_ADDRESSES), LABEL_IN_ADDRESS)
                : text;
    }

    private static String shaped(String text, List<Pattern> patterns) {
        String result = text;
        for (Pattern pattern : patterns) {
            result = pattern.matcher(result)
                    .replaceAll(found ->
                            Matcher.quoteReplacement(found.group().substring(0, found.start(1) - found.start())
                                    + masked(found.group(1))
                                    + found.group().substring(found.end(1) - found.start())));
        }
        return result;
    }

    private static String labelled(String text, Pattern labels) {
        StringBuilder result = new StringBuilder();
        Matcher label = labels.matcher(text);
        int copied = 0;
        int from = 0;
        while (label.find(from)) {
            from = label.end();
            if (!CredentialNames.isCredential(name(label)) || isPartOfPath(text, label)) {
                continue;
            }
            Matcher value = VALUE_BETWEEN_SEMICOLONS.matcher(text).region(from, text.length());
            if (value.lookingAt() || value.usePattern(VALUE).lookingAt()) {
                result.append(text, copied, from).append(masked(value.group()));
                copied = value.end();
                from = copied;
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static String name(Matcher label) {
        String name = "";
        for (int group = 1; name.isEmpty(); group++) {
            name = requireNonNullElse(label.group(group), "");
        }
        return name;
    }

    /** As in https://auth:8080, or an ARN that ends in :secret:name. */
    private static boolean isPartOfPath(String text, Matcher label) {
        return label.start() > 0
                && "/:".indexOf(text.charAt(label.start() - 1)) >= 0
                && label.group().endsWith(":");
    }

    /** Quotes stay, so that JSON and command lines still read as they did. */
    private static String masked(String value) {
        Matcher quoted = IN_QUOTES.matcher(value);
        String quote = quoted.matches() ? quoted.group(1) : "";
        return NO_SECRET.matcher(quote.isEmpty() ? value : quoted.group(2)).matches() ? value : quote + MASK + quote;
    }
}
