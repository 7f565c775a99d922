package io.driftscope.scd2;

import io.driftscope.scan.schema.ColumnMatch;
import io.driftscope.table.Comparison;
import io.driftscope.table.Version;
import io.driftscope.task.UserException;
import io.driftscope.timeline.References;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The table whose rows a history table records.
 *
 * @param names the source's name for each column that is renamed in the history table
 */
public record SourceTable(Version version, Map<String, String> names) {
    private static final String LAST_RUN = "last-run";

    /**
     * This source at the snapshot that the user names. The default is the snapshot that the history table's last run
     * saw, so that later changes are not reported as faults. If that is not kept, the source is returned unchanged: see
     * {@link #note}.
     */
    public SourceTable at(Optional<String> reference, Scd2Table history, ZoneId zone) {
        return new SourceTable(
                reference
                        .filter(named -> !named.equalsIgnoreCase(LAST_RUN))
                        .map(named -> new References(version.table(), zone).resolve(named))
                        .or(() -> new JobRuns(history.version()).sourceAtLast(version.table()))
                        .orElse(version),
                names);
    }

    /** What to tell the user where this snapshot may hold changes that the history table's last run could not see. */
    public Optional<String> note(Scd2Table history) {
        if (version.snapshot().isEmpty() || history.version().snapshot().isEmpty()) {
            return Optional.empty();
        }
        JobRuns runs = new JobRuns(history.version());
        String effect = " Changes that the next run has yet to pick up are counted too.";
        if (runs.sourceAtLast(version.table()).isPresent()) {
            return runs.last()
                    .filter(version.committed().orElseThrow()::isAfter)
                    .map(time -> "This snapshot of the source was written after the table's last run." + effect);
        }
        return Optional.of((runs.last().isEmpty()
                        ? "The snapshot of the table's last run has expired"
                        : "The source has no snapshot from the time of the table's last run")
                + (version.snapshot()
                                .orElseThrow()
                                .equals(version.table().metadata().currentSnapshot())
                        ? ", so the source was read as it is now."
                        : ".")
                + effect);
    }

    /** Maps each of the history table's columns to the source's, where the source has it. */
    public Map<String, String> columnsOf(Scd2Table history) {
        Map<String, String> shared = new LinkedHashMap<>();
        ColumnMatch.of(new Comparison(version, history.version(), names)).stream()
                .filter(pair -> pair.a().isPresent() && pair.b().isPresent())
                .forEach(pair -> shared.put(pair.name(), pair.a().orElseThrow().name()));
        return shared;
    }

    /** The history table's key, in the source's names. */
    public List<String> keyOf(Scd2Table history) {
        Map<String, String> shared = columnsOf(history);
        history.columns().key().stream()
                .filter(name -> !shared.containsKey(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new UserException(
                            version.table().name() + " has no column " + name + ", which the key of "
                                    + history.table().name() + " needs.",
                            "If it has another name there, map it with --map ITS_NAME=" + name + ".");
                });
        return history.key().stream()
                .map(part -> shared.getOrDefault(part, part))
                .toList();
    }

    /** The tracked columns that can be compared with the source, by their names in the history table. */
    public List<String> trackedOf(Scd2Table history) {
        return history.tracked().stream()
                .filter(columnsOf(history)::containsKey)
                .toList();
    }

    /** The source's {@code updated_at}, if it is a time there, or text or a number in both tables. */
    public Optional<String> changeTimeOf(Scd2Table history) {
        return history.changeTime()
                .map(columnsOf(history)::get)
                .filter(name -> Scd2Table.kindOf(version.schema(), name).isPresent()
                        || (Scd2Table.timeIn(version.schema(), name).isPresent()
                                && Scd2Table.kindOf(
                                                history.version().schema(),
                                                history.changeTime().orElseThrow())
                                        .isEmpty()));
    }
}
