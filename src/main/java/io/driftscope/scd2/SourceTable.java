package io.driftscope.scd2;

import io.driftscope.catalog.Comparison;
import io.driftscope.catalog.Version;
import io.driftscope.scan.ColumnMatch;
import io.driftscope.task.UserException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The table whose rows a history table records.
 *
 * @param names the source's name for each column that the history table calls otherwise
 */
public record SourceTable(Version version, Map<String, String> names) {
    /** The source's column for each of the history table's that it has. */
    public Map<String, String> columnsOf(HistoryTable history) {
        Map<String, String> shared = new LinkedHashMap<>();
        ColumnMatch.of(new Comparison(version, history.version(), names)).stream()
                .filter(pair -> pair.a().isPresent() && pair.b().isPresent())
                .forEach(pair -> shared.put(pair.name(), pair.a().orElseThrow().name()));
        return shared;
    }

    /** The history table's key, in the source's names. */
    public List<String> keyOf(HistoryTable history) {
        Map<String, String> shared = columnsOf(history);
        history.columns().key().stream()
                .filter(name -> !shared.containsKey(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new UserException(
                            version.table().name() + " has no column " + name + ", which the key of "
                                    + history.table().name() + " needs.",
                            "If it goes by another name there, map it with --map ITS_NAME=" + name + ".");
                });
        return history.key().stream()
                .map(part -> shared.getOrDefault(part, part))
                .toList();
    }

    /** The tracked columns that can be held against the source, by their names in the history table. */
    public List<String> trackedOf(HistoryTable history) {
        return history.tracked().stream()
                .filter(columnsOf(history)::containsKey)
                .toList();
    }

    /** The source's {@code updated_at}, if it is a time there, or text or a number in both tables. */
    public Optional<String> changeTimeOf(HistoryTable history) {
        return history.changeTime()
                .map(columnsOf(history)::get)
                .filter(name -> HistoryTable.kindOf(version.schema(), name).isPresent()
                        || (HistoryTable.timeIn(version.schema(), name).isPresent()
                                && HistoryTable.kindOf(
                                                history.version().schema(),
                                                history.changeTime().orElseThrow())
                                        .isEmpty()));
    }
}
