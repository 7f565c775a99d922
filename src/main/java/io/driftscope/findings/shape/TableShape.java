package io.driftscope.findings.shape;

import io.driftscope.findings.TableColumn;
import io.driftscope.findings.TableForm;
import io.driftscope.findings.read.Slots;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a table's rows are, and the roles of its columns.
 *
 * @param time the event time
 * @param key the columns that identify a row, or none. In a time series they are the event time and the entity
 * @param ignored columns that change at every run, such as a load time or a regenerated key. They are never compared
 * @param content the columns that say something about a row: all but the ignored ones and a surrogate key
 * @param labels those in which a segment may be sought, the dimensions first and the most readable of each first
 * @param dimensions the labels with few enough values to be followed from load to load
 * @param entity in a time series or a current state, the columns that say what a row is about
 * @param traits those that the entity decides, such as its name and its code, the most readable first
 */
public record TableShape(
        TableForm form,
        Optional<EventTime> time,
        List<TableColumn> key,
        List<TableColumn> ignored,
        List<TableColumn> content,
        List<TableColumn> measures,
        List<TableColumn> labels,
        List<TableColumn> dimensions,
        List<TableColumn> entity,
        List<TableColumn> traits,
        Facts facts) {
    /**
     * What the sample showed besides the roles.
     *
     * @param keyedByDay whether only the day of the event time belongs to the key
     * @param hasFineTimes whether event times are spread over the seconds, so that they can choose a sample
     * @param periodDays the usual number of days from one period to the next
     * @param entities how many a recent period has, or 0
     * @param rows how many the table had when it was sampled
     */
    public record Facts(boolean keyedByDay, boolean hasFineTimes, double periodDays, int entities, long rows) {}

    /** Whether the key is a number or a text that only names a row. */
    public boolean hasSurrogateKey() {
        return key.size() == 1 && !content.contains(key.get(0));
    }

    public boolean hasEntities() {
        return form == TableForm.TIME_SERIES || form == TableForm.CURRENT_STATE;
    }

    /** The key and the content. */
    public List<TableColumn> compared() {
        return Slots.union(key, content);
    }

    public List<TableColumn> timeColumns() {
        return time.map(EventTime::columns).orElse(List.of());
    }

    /** SQL for a hash of the key, or NULL for a row that has none. */
    public String keyHash(Function<TableColumn, String> value) {
        if (key.isEmpty()) {
            return "CAST(NULL AS UBIGINT)";
        }
        List<String> parts = key.stream()
                .map(column -> isDayInKey(column) ? time.orElseThrow().day(value.apply(column)) : value.apply(column))
                .toList();
        return "CASE WHEN " + parts.get(0) + " IS NOT NULL THEN " + Slots.hash(parts) + " END";
    }

    /** The parts of the key as a question's terms. */
    public List<String> keyTerms() {
        return key.stream()
                .map(column -> isDayInKey(column) ? time.orElseThrow().dayTerm() : column.sql())
                .toList();
    }

    private boolean isDayInKey(TableColumn column) {
        return facts.keyedByDay()
                && time.filter(event -> event.column().equals(column)).isPresent();
    }

    /** SQL for a row's event day over the slots, or NULL. */
    public String day() {
        return time.map(EventTime::day).orElse("CAST(NULL AS INTEGER)");
    }
}
