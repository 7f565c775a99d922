package io.driftscope.scd2.audit;

import io.driftscope.dbt.SnapshotConfig;
import io.driftscope.scd2.Scd2Table;
import java.util.List;
import java.util.Optional;

/**
 * Why a fault likely came about, and what keeps it from coming back.
 *
 * @param prevention names dbt's setting where there is one
 */
public record FaultAdvice(String reason, String prevention) {
    private static final String UNIQUE_SOURCE =
            "Make the snapshot's query return one row per unique_key, and put a unique test on it that runs first (dbt build).";
    private static final String USE_CHECK = "Use strategy: check with check_cols, which does not rely on updated_at.";

    /** One for each different reason among the finding's keys, the commonest first. */
    public static List<FaultAdvice> of(FaultKeys finding, Scd2Table history) {
        return finding.symptoms().keySet().stream()
                .map(symptom -> of(finding.fault(), symptom, history))
                .distinct()
                .toList();
    }

    public static FaultAdvice of(Fault fault, Symptom symptom, Scd2Table history) {
        return switch (fault) {
            case MULTIPLE_OPEN -> multipleOpen(symptom, history);
            case INVERTED ->
                new FaultAdvice(
                        "The start and the end came from two clocks. A hard delete is stamped with the engine's time, while the timestamp strategy starts versions at the source's updated_at, which may be local time or in the past.",
                        "Convert updated_at to UTC in the snapshot's query, or use strategy: check, which takes every time from the engine.");
            case ZERO_LENGTH ->
                new FaultAdvice(
                        "Two changes got the same time: updated_at is too coarse, such as a date, or did not change while a checked column did.",
                        "Give updated_at a full timestamp, or leave it out under strategy: check so that the run's time is used.");
            case OVERLAP ->
                new FaultAdvice(
                        "A version began before the last one ended: a deleted key came back with an updated_at from before its deletion, or two runs or a backfill wrote at once.",
                        "Use strategy: check where deleted keys can return, and let only one dbt snapshot run at a time.");
            case GAP ->
                new FaultAdvice(
                        hardDeletes(history)
                                        .filter(mode -> mode != SnapshotConfig.HardDeletes.INVALIDATE)
                                        .isPresent()
                                ? "This snapshot's hard_deletes setting leaves no gaps, so versions were removed, or the setting was once invalidate."
                                : "The key was deleted and came back, which is how hard_deletes: invalidate records it. Otherwise a version was removed.",
                        "hard_deletes: new_record fills the gap with a tombstone.");
            case REPEATED_ID ->
                new FaultAdvice(
                        "The source held a key twice in one run, or a key came back with an updated_at that it had before. dbt merges on this id alone, so later runs fail or close the wrong row.",
                        UNIQUE_SOURCE);
            case NULL_KEY ->
                symptom == Symptom.TOMBSTONE
                        ? new FaultAdvice(
                                "A tombstone was written without its key, as some adapters do under hard_deletes: new_record.",
                                "Upgrade the dbt adapter, or use hard_deletes: invalidate.")
                        : new FaultAdvice(
                                "The source has NULL in its key. dbt matches keys with =, so it treats such a row as new at every run.",
                                "Filter or coalesce the key in the snapshot's query, and add a not_null test. For a list key, the flag enable_truthy_nulls_equals_macro matches NULLs.");
            case NULL_START ->
                new FaultAdvice(
                        "updated_at was NULL when the row was first seen. No later time counts as newer, so the entity never changes.",
                        "Use coalesce(updated_at, created_at) in the snapshot's query, and add a not_null test.");
            case IDENTICAL ->
                symptom == Symptom.TOMBSTONE
                        ? new FaultAdvice(
                                "A deleted key got another tombstone at a later run, as some adapters do under hard_deletes: new_record.",
                                "Upgrade the dbt adapter, or use hard_deletes: invalidate.")
                        : new FaultAdvice(
                                "The run saw a change that the table does not keep: a checked column is stored in a narrower type, or has since been dropped.",
                                "List the columns in check_cols instead of all, and cast them to their stored types in the snapshot's query.");
            case STALE_OPEN ->
                hardDeletes(history)
                                .filter(mode -> mode != SnapshotConfig.HardDeletes.IGNORE)
                                .isPresent()
                        ? new FaultAdvice(
                                "The snapshot does record hard deletes, so it has not run since the row was deleted, or it reads a table other than this source.",
                                "Run dbt snapshot after each load of the source.")
                        : new FaultAdvice(
                                "The row was deleted from the source, and dbt ignores hard deletes unless it is told otherwise.",
                                "Set hard_deletes: invalidate, or hard_deletes: new_record.");
            case MISSED_CHANGE -> missedChange(symptom);
            case MISSING_KEY ->
                symptom == Symptom.NOT_REOPENED
                        ? new FaultAdvice(
                                "The key came back with an unchanged updated_at, so its new version had the id of an old one and was not inserted; or a run closed a version and failed before it added the next.",
                                USE_CHECK)
                        : new FaultAdvice(
                                "The row arrived after the last run, or the snapshot's query filters it out.",
                                "Run dbt snapshot after each load of the source, and keep filters out of its query.");
            case CLOSED_EDITED, CLOSED_REMOVED ->
                new FaultAdvice(
                        "dbt never touches a closed version, so this was a repair, a backfill, an erasure or a rebuild of the table. Reports on past dates changed with it.",
                        "Let only dbt's role write to the table, and tag the snapshot before a repair.");
        };
    }

    private static FaultAdvice multipleOpen(Symptom symptom, Scd2Table history) {
        if (symptom == Symptom.SAME_START) {
            return new FaultAdvice(
                    "Open versions start at the same time: the source held the key twice, or two runs inserted the same change.",
                    UNIQUE_SOURCE);
        }
        return history.config().flatMap(SnapshotConfig::validToCurrent).isPresent()
                ? new FaultAdvice(
                        "A new version was added and the old one left open. Some adapters, dbt-athena among them, close only rows whose end is NULL, and this snapshot sets dbt_valid_to_current.",
                        "Remove dbt_valid_to_current on such an adapter, and let only one dbt snapshot run at a time.")
                : new FaultAdvice(
                        "A new version was added and the old one left open: two runs collided, or unique_key does not match the row that it should.",
                        "Let only one dbt snapshot run at a time, and keep unique_key unique and never NULL.");
    }

    private static FaultAdvice missedChange(Symptom symptom) {
        return switch (symptom) {
            case TIME_UNMOVED ->
                new FaultAdvice(
                        "The row changed and its updated_at did not, as after a manual fix or a bulk update. The timestamp strategy cannot see that.",
                        USE_CHECK);
            case TIME_BACKWARDS ->
                new FaultAdvice(
                        "The row's updated_at moved backwards, as after a restore or a replayed load. The timestamp strategy records a change only if updated_at is later.",
                        USE_CHECK);
            case TIME_NULL ->
                new FaultAdvice("updated_at is NULL, so the timestamp strategy sees no change.", USE_CHECK);
            default ->
                new FaultAdvice(
                        "The row changed after the last run, or in a column that check_cols leaves out.",
                        "Run dbt snapshot after each load of the source, and list the column in check_cols.");
        };
    }

    private static Optional<SnapshotConfig.HardDeletes> hardDeletes(Scd2Table history) {
        return history.config().map(SnapshotConfig::hardDeletes);
    }
}
