package io.driftscope.findings.shape;

import io.driftscope.findings.TableColumn;
import io.driftscope.findings.read.Slots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the columns that tell a sample's rows apart. Measures and free text are never candidates. */
final class KeySearch {
    /** A key may repeat this little, as real ones do. */
    static final double UNIQUE = 0.999;
    /** Among fewer rows, any column may be unique by chance. */
    private static final int MIN_ROWS = 30;
    /** Longer text describes a row, and does not name it. */
    private static final int MAX_TEXT_LENGTH = 64;
    /** Further columns must each separate at least this share of the rows. */
    private static final double MIN_GAIN = 0.002;
    /** A column that is empty more often than this cannot identify the rows. */
    private static final double MIN_FILLED = 0.3;

    private static final int MAX_COLUMNS = 5;
    /** A number names an entity if a day has this share of its values. */
    private static final double EVERY_DAY = 0.8;
    /** Its commonest value may have this many times an even share of the rows. */
    private static final double MAX_UNEVENNESS = 1.3;

    /** @param uniqueness the share of the rows that the columns, and the period if there is one, tell apart */
    record Found(List<TableColumn> columns, double uniqueness) {}

    private final SampleTable sample;
    private final List<TableColumn> columns;

    KeySearch(SampleTable sample, List<TableColumn> columns) {
        this.sample = sample;
        this.columns = columns.stream()
                .filter(column -> sample.spread(column).values() > MIN_FILLED * sample.rows())
                .toList();
    }

    /** One column that is unique, and is named like an id or else comes first. */
    Optional<TableColumn> surrogate() {
        List<TableColumn> unique = columns.stream()
                .filter(column -> sample.rows() >= MIN_ROWS && isUnique(column))
                .filter(column -> isShortText(column) || column.kind() == TableColumn.Kind.WHOLE)
                .toList();
        return unique.stream()
                .filter(ColumnNames::isCode)
                .findFirst()
                .or(() -> unique.stream()
                        .filter(column -> column.position() == 0 && !isSentence(column))
                        .findFirst());
    }

    boolean isUnique(TableColumn column) {
        SampleTable.Spread spread = sample.spread(column);
        return spread.uniqueness() >= UNIQUE && spread.distinct() > 0.75 * sample.rows();
    }

    List<TableColumn> texts() {
        return columns.stream()
                .filter(column ->
                        (isShortText(column) && !isSentence(column)) || column.kind() == TableColumn.Kind.BOOLEAN)
                .toList();
    }

    /** The whole numbers that name something or give its position. */
    List<TableColumn> codes() {
        return columns.stream()
                .filter(column -> column.kind() == TableColumn.Kind.WHOLE
                        && (ColumnNames.isCode(column) || ColumnNames.isPosition(column)))
                .toList();
    }

    /** Whole numbers of which nearly every one turns up on every day, as a store's number does and a measure does not. */
    List<TableColumn> unnamedCodes() {
        return columns.stream()
                .filter(column -> column.kind() == TableColumn.Kind.WHOLE
                        && sample.spread(column).perDay()
                                >= EVERY_DAY * sample.spread(column).distinct()
                        && sample.spread(column).topShare()
                                        * sample.spread(column).distinct()
                                <= MAX_UNEVENNESS)
                .toList();
    }

    private boolean isShortText(TableColumn column) {
        return column.kind() == TableColumn.Kind.TEXT && sample.spread(column).length() <= MAX_TEXT_LENGTH;
    }

    /** Long words that hardly repeat: a comment or a title. A UUID is as long, but is not made of words. */
    private boolean isSentence(TableColumn column) {
        SampleTable.Spread spread = sample.spread(column);
        return spread.length() > 30 && spread.readability() > 2.5 && spread.distinct() > spread.values() / 2;
    }

    /**
     * Adds the column that separates most rows, until they are all but unique. A later list of candidates is tried only
     * if the earlier ones fall short.
     *
     * @param start SQL for what the key begins with, such as the period
     */
    Found grow(List<String> start, List<List<TableColumn>> candidates) {
        List<TableColumn> chosen = new ArrayList<>();
        double rows = Math.max(1, sample.rows());
        long distinct = sample.distinct(List.of(Slots.hash(start)))[0];
        for (List<TableColumn> tier : candidates) {
            List<TableColumn> open = new ArrayList<>(Slots.except(tier, chosen));
            open.sort(sample.mostReadableFirst());
            while (!open.isEmpty() && chosen.size() < MAX_COLUMNS && distinct < UNIQUE * rows) {
                long[] counts = sample.distinct(open.stream()
                        .map(column -> Slots.hash(Stream.of(start, Slots.of(chosen), List.of(column.slot()))
                                .flatMap(List::stream)
                                .toList()))
                        .toList());
                long best = Arrays.stream(counts).max().orElseThrow();
                if (best - distinct <= MIN_GAIN * rows) {
                    break;
                }
                int pick = IntStream.range(0, counts.length)
                        .filter(index -> counts[index] >= best - (1 - UNIQUE) * rows)
                        .findFirst()
                        .orElseThrow();
                distinct = counts[pick];
                chosen.add(open.remove(pick));
            }
        }
        return new Found(List.copyOf(chosen), distinct / rows);
    }
}
