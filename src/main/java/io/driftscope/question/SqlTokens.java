package io.driftscope.question;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * SQL split into words, quoted texts, comments and signs. It takes a term apart where there is no database to parse it,
 * and leaves each part as it was typed.
 */
public final class SqlTokens {
    private static final Pattern TOKEN =
            Pattern.compile("(?s)(?:'[^']*+')++|(?:\"[^\"]*+\")++|--[^\\n]*+|/\\*.*?(?:\\*/|$)|[\\p{L}\\p{N}_]++|\\S");

    private final String sql;
    private final List<MatchResult> tokens;

    public SqlTokens(String sql) {
        this.sql = sql;
        this.tokens = TOKEN.matcher(sql).results().toList();
    }

    /** In lower case outside quotes, so that SQL which differs only in spaces and letter case has equal words. */
    public List<String> words() {
        return tokens.stream()
                .map(MatchResult::group)
                .map(word -> word.startsWith("'") || word.startsWith("\"") ? word : word.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** The tokens from one position up to another, as they were typed. */
    public String text(int from, int to) {
        return from >= to
                ? ""
                : sql.substring(tokens.get(from).start(), tokens.get(to - 1).end());
    }

    /** Empty unless the whole SQL is one call of the function. */
    public List<String> argumentsOf(String function) {
        List<String> words = words();
        if (words.size() < 3 || !words.subList(0, 2).equals(List.of(function, "("))) {
            return List.of();
        }
        List<String> arguments = new ArrayList<>();
        int start = 2;
        int depth = 1;
        for (int at = start; at < words.size(); at++) {
            String word = words.get(at);
            depth += "([{".contains(word) ? 1 : ")]}".contains(word) ? -1 : 0;
            if (depth == 0 || (depth == 1 && word.equals(","))) {
                arguments.add(text(start, at));
                start = at + 1;
            }
            if (depth == 0) {
                return start == words.size() ? arguments : List.of();
            }
        }
        return List.of();
    }

    /** The text inside a word, if the word is in these quotes. */
    public static Optional<String> unquoted(String word, String quote) {
        return word.length() > 1 && word.startsWith(quote) && word.endsWith(quote)
                ? Optional.of(word.substring(1, word.length() - 1).replace(quote + quote, quote))
                : Optional.empty();
    }
}
