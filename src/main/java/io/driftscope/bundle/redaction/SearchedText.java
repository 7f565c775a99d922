package io.driftscope.bundle.redaction;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text as it is searched for values: its letters and digits alone, in lower case. So "4,200" holds 4200, and
 * "erase_bob_corp_com" holds bob@corp.com. The text's phrases are looked up among the values, so the time does not
 * depend on how many values there are.
 */
final class SearchedText {
    /** A longer value is found by its beginning. */
    static final int MAX_PHRASE_LENGTH = 64;
    /** Where letters meet digits, as in a hexadecimal id, a shorter phrase would match by chance. */
    private static final int MIN_LENGTH_INSIDE_WORD = 4;

    /** A URL's escape of punctuation, and a backslash's escape of white space, part words too. */
    private static final Pattern CHARACTER =
            Pattern.compile("%(?:2\\p{XDigit}|3[A-Fa-f]|40)|\\\\[nt](?=[^a-z])|([\\p{L}\\p{N}])");

    private static final Pattern UNSPACED_SCRIPT =
            Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}]");

    private interface PhraseVisitor {
        void visit(String phrase, int start);
    }

    private final String text;
    private final int[] letters;
    private final int[] offsets;
    private final BitSet wordEdges = new BitSet();
    private final BitSet edges = new BitSet();
    private int length;

    SearchedText(String text) {
        this.text = text;
        this.letters = new int[text.length()];
        this.offsets = new int[text.length()];
        int previous = ' ';
        int end = -1;
        for (Matcher found = CHARACTER.matcher(text); found.find(); ) {
            if (found.group(1) == null) {
                continue;
            }
            int point = text.codePointAt(found.start());
            if (found.start() != end || isUnspaced(point) || isUnspaced(previous)) {
                wordEdges.set(length);
            } else if (Character.isDigit(point) != Character.isDigit(previous)
                    || (Character.isLowerCase(previous) && Character.isUpperCase(point))) {
                edges.set(length);
            }
            letters[length] = Character.toLowerCase(Character.toUpperCase(point));
            offsets[length++] = found.start();
            previous = point;
            end = found.end();
        }
        wordEdges.set(length);
        edges.or(wordEdges);
    }

    private static boolean isUnspaced(int point) {
        return point > 0x7F
                && UNSPACED_SCRIPT.matcher(Character.toString(point)).matches();
    }

    /** SQL that reduces a value in the same way. */
    static String reduced(String sql) {
        return "lower(upper(regexp_replace(" + sql + ", '[^\\pL\\pN]+', '', 'g')))";
    }

    /** The phrase by which this whole text would be found, and its length. */
    Map.Entry<String, Integer> asValue() {
        return Map.entry(new String(letters, 0, Math.min(length, MAX_PHRASE_LENGTH)), length);
    }

    Set<String> phrases() {
        Set<String> phrases = new HashSet<>();
        visitPhrases((phrase, start) -> phrases.add(phrase));
        return phrases;
    }

    private void visitPhrases(PhraseVisitor visitor) {
        for (int start = 0; start < length; start = edges.nextSetBit(start + 1)) {
            for (int size = 1; size <= Math.min(MAX_PHRASE_LENGTH, length - start); size++) {
                if (size == MAX_PHRASE_LENGTH || isPhrase(start, size)) {
                    visitor.visit(new String(letters, start, size), start);
                }
            }
        }
    }

    private boolean isPhrase(int start, int size) {
        boolean isOneLetter = size == 1 && Character.isLetter(letters[start]) && !isUnspaced(letters[start]);
        BitSet allowed = size < MIN_LENGTH_INSIDE_WORD ? wordEdges : edges;
        return !isOneLetter && allowed.get(start) && allowed.get(start + size);
    }

    /** {@code values} gives, for each phrase to replace, the length of the longest value that it stands for. */
    String replacing(Map<String, Integer> values, String mark) {
        BitSet found = new BitSet();
        visitPhrases((phrase, start) -> {
            Integer size = values.get(phrase);
            if (size != null) {
                found.set(start, Math.min(length, start + size));
            }
        });
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int start = found.nextSetBit(0); start >= 0; start = found.nextSetBit(found.nextClearBit(start))) {
            result.append(text, copied, offsets[start]).append(mark);
            copied = text.offsetByCodePoints(offsets[found.nextClearBit(start) - 1], 1);
        }
        return result.append(text, copied, text.length()).toString();
    }
}
