package io.driftscope.roles;

import io.driftscope.compute.changes.RowAccess;
import io.driftscope.compute.changes.RowLayout;
import io.driftscope.compute.columns.ColumnRoles;
import io.driftscope.question.Question;
import io.driftscope.scan.Slice;
import io.driftscope.table.Comparison;
import io.driftscope.table.Scd2Mapping;
import io.driftscope.table.Version;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.iceberg.types.Types;

/** Chooses the key and the event time. Use it only while holding the session's lock. */
public final class RowRolesFinder {
    /** Uniqueness is counted exactly, and so only on tables up to this size. */
    public static final long MAX_ROWS_COUNTED = 5_000_000;

    private static final int MAX_GRAIN_COLUMNS = 16;

    /**
     * What the search for findings took as the key and the event time, if anything. It has seen earlier runs, which A and B
     * alone cannot show.
     *
     * @param timeColumns columns that all give the event's day
     */
    public record OfRuns(List<String> key, List<String> timeColumns) {}

    private final RowAccess access;
    private final Comparison comparison;
    private final RowLayout layout;
    private final Keys keys;

    public RowRolesFinder(RowAccess access, Comparison comparison) {
        this.access = access;
        this.comparison = comparison;
        this.layout = access.layout(comparison);
        this.keys = new Keys(access, comparison);
    }

    /**
     * Completes the hints with what is inferred.
     *
     * @param measured the columns that the metric reads
     * @param engineKey where an engine reads the files, its guess at a key. No rows can be read here to make another
     */
    public RowRoles find(
            RoleHints hints,
            List<String> dbtKey,
            Question question,
            List<String> measured,
            Optional<List<String>> engineKey,
            OfRuns ofRuns) {
        Optional<String> eventTime = hints.eventTime()
                .map(name -> layout.path(name, "the event time").name())
                .or(() -> Keys.versionStart(comparison)
                        .filter(start -> Scd2Mapping.kindOf(start.type()).isPresent())
                        .map(Types.NestedField::name))
                .or(() -> EventTimes.likeliestAmong(comparison, ofRuns.timeColumns()::contains))
                .or(() -> EventTimes.likeliest(comparison));
        RowRoles.Source timeSource = hints.eventTime().isPresent()
                ? RowRoles.Source.GIVEN
                : eventTime.isPresent() ? RowRoles.Source.INFERRED : RowRoles.Source.NONE;
        // A change in one of the question's own columns must be seen, or the causes would not add up.
        List<String> used = access.columnsUsedBy(comparison, question);
        List<String> ignored = hints.ignored().stream()
                .filter(name -> layout.find(name)
                        .filter(path -> used.contains(path.column().name()))
                        .isEmpty())
                .toList();
        BiFunction<List<String>, RowRoles.Source, RowRoles> withKey = (key, source) -> new RowRoles(
                key.stream()
                        .map(name -> layout.path(name, "a key").name())
                        .distinct()
                        .toList(),
                source,
                eventTime,
                timeSource,
                ignored,
                List.of());
        if (!hints.key().isEmpty()) {
            return withKey.apply(
                    hints.key(),
                    hints.key().equals(Keys.declared(comparison)) ? RowRoles.Source.IDENTIFIER : RowRoles.Source.GIVEN);
        }

        if (isOnBothSides(Keys.declared(comparison))) {
            return withKey.apply(Keys.declared(comparison), RowRoles.Source.IDENTIFIER);
        }
        if (isOnBothSides(dbtKey)) {
            return withKey.apply(Keys.ofVersions(comparison, dbtKey), RowRoles.Source.DBT);
        }
        if (isOnBothSides(ofRuns.key())) {
            return withKey.apply(Keys.ofVersions(comparison, ofRuns.key()), RowRoles.Source.INFERRED);
        }
        if (engineKey.isPresent()) {
            return isOnBothSides(engineKey.get())
                    ? withKey.apply(engineKey.get(), RowRoles.Source.INFERRED)
                    : withKey.apply(List.of(), RowRoles.Source.NONE);
        }
        List<String> suggested = keys.suggest();
        boolean plausible =
                suggested.size() == 1 || (suggested.size() == 2 && Collections.disjoint(suggested, measured));
        List<String> inferred = plausible ? suggested : grain(measured, eventTime, ignored);
        return withKey.apply(inferred, inferred.isEmpty() ? RowRoles.Source.NONE : RowRoles.Source.INFERRED);
    }

    private boolean isOnBothSides(List<String> columns) {
        return !columns.isEmpty()
                && columns.stream()
                        .allMatch(name -> layout.find(name)
                                .filter(path -> path.column().bound().inA())
                                .isPresent());
    }

    /** An aggregated table has a row for each combination of its dimensions. Whole numbers that add nothing to that are measures. */
    private List<String> grain(List<String> measured, Optional<String> eventTime, List<String> ignored) {
        List<ColumnRoles.Column> columns = new ColumnRoles(comparison.schemaB())
                .columns().stream()
                        .filter(column -> column.type().isPrimitiveType()
                                && !column.isMeasure()
                                && !measured.contains(column.name())
                                && !ignored.contains(column.name()))
                        .filter(column -> !column.isTimestamp() || eventTime.equals(Optional.of(column.name())))
                        .filter(column -> isOnBothSides(List.of(column.name())))
                        .toList();
        List<String> grain = columns.stream().map(ColumnRoles.Column::name).toList();
        if (grain.size() > MAX_GRAIN_COLUMNS
                || Math.max(rowsOf(access, comparison.a()), rowsOf(access, comparison.b())) > MAX_ROWS_COUNTED
                || !isUnique(grain)) {
            return List.of();
        }
        for (int last = columns.size() - 1; last >= 0; last--) {
            String name = columns.get(last).name();
            List<String> fewer =
                    grain.stream().filter(other -> !other.equals(name)).toList();
            if (columns.get(last).isWhole() && isUnique(fewer)) {
                grain = fewer;
            }
        }
        return grain;
    }

    private boolean isUnique(List<String> key) {
        return !key.isEmpty()
                && keys.check(comparison.b(), key).isUnique()
                && keys.check(comparison.a(), key).isUnique();
    }

    /** Before deletes. */
    public static long rowsOf(RowAccess access, Version version) {
        return Slice.recordsIn(access.slices(version));
    }
}
