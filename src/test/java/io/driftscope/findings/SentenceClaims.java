package io.driftscope.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A text whose claims are checked one by one and crossed out. In the end, no number or quantifier may be left. */
final class SentenceClaims {
    private static final Pattern UNCHECKED = Pattern.compile(
            "\\d|(?i)\\b(all|any|no|none|nothing|neither|every|each|only|most|some|never|always|last|still|more|fewer"
                    + "|higher|lower|high|low|about|again|already|once|twice|half)\\b");
    private static final String NUMBER = "([−+]?\\d(?:[\\d,]*\\d)?(?:\\.\\d+)?)";

    private final String text;
    private String rest;

    SentenceClaims(String text) {
        this.text = text;
        this.rest = text;
    }

    /** For names and values, which may contain anything. */
    SentenceClaims quoting(String words) {
        rest = words.isEmpty() ? rest : rest.replace(words, "…");
        return this;
    }

    /** @param pattern a regular expression, in which {@code #} stands for a group that holds a number */
    SentenceClaims claim(String pattern, Predicate<MatchResult> isTrue) {
        Matcher matcher = Pattern.compile(pattern.replace("#", NUMBER)).matcher(rest);
        rest = matcher.replaceAll(match -> {
            assertThat(isTrue.test(match))
                    .as("\"%s\" is true in: %s", match.group(), text)
                    .isTrue();
            return "…";
        });
        return this;
    }

    void assertNothingLeft() {
        assertThat(rest).as("What was not checked of: %s", text).doesNotContainPattern(UNCHECKED);
    }

    static BigDecimal number(String text) {
        return new BigDecimal(text.replace(",", "").replace('−', '-'));
    }

    static boolean is(String text, long count) {
        return number(text).compareTo(BigDecimal.valueOf(count)) == 0;
    }

    /** Whether the text is the value to every digit or, after "about", to three. */
    static boolean shows(@Nullable String about, String text, BigDecimal value) {
        return number(text).compareTo(about == null ? value : value.round(new MathContext(3))) == 0;
    }
}
