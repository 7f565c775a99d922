package io.driftscope.findings.search;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.Detail;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.effect.Undoing;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import io.driftscope.findings.shape.TableShape;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;

/**
 * What later loads did to undo a suspect.
 *
 * @param rows their changes that did so
 * @param rowsByLoad the rows that each of them put right, by its index
 * @param share of the suspect's rows
 */
record Repair(Optional<OwnRows> rows, Map<Integer, Long> rowsByLoad, double share) {
    static final Repair NONE = new Repair(Optional.empty(), Map.of(), 0);

    /** Routine corrections touch some of any finding's rows. A load repairs it only if it puts this share of them right. */
    private static final double MIN_SHARE = 0.2;
    /** How many rows never came is an estimate, so this share of it is taken for all. So is it in a sample. */
    private static final double ALL_OF_AN_ESTIMATE = 0.85;
    /** A later suspect is only the repair if that accounts for this share of its rows. */
    private static final double MOST = 0.5;

    static Repair of(TableHistory history, Suspect suspect) {
        Set<RowKind> undoing = undoneBy(suspect.affected());
        int after = (suspect.affected() == Suspect.Affected.ABSENT_ROWS ? suspect.last() : suspect.first()).index();
        List<Load> later = history.loads().from(after + 1).stream()
                .filter(load -> load.day().isEmpty()
                        && undoing.stream()
                                .anyMatch(kind -> history.profile(load).rows(kind) > 0))
                .toList();
        if (later.isEmpty()
                || (suspect.affected() == Suspect.Affected.ABSENT_ROWS
                        && suspect.days().isEmpty())) {
            return NONE;
        }
        boolean absent = suspect.affected() == Suspect.Affected.ABSENT_ROWS;
        double own = absent
                ? suspect.size() * history.shape().facts().rows()
                : history.extent(suspect.rows()).rows();
        int ownRate = absent
                ? 1
                : suspect.loads().stream()
                        .mapToInt(load -> history.profile(load).rate())
                        .max()
                        .orElse(1);
        OwnRows repairing =
                new OwnRows(later, Sql.any(undoing.stream().map(RowKind::test).toList())).and(test(history, suspect));
        Map<Integer, Long> rows = new TreeMap<>();
        history.extents(repairing).forEach((index, extent) -> {
            long scaled = extent.rows()
                    * Math.max(1, ownRate / history.profiles().get(index).rate());
            if (scaled >= MIN_SHARE * own) {
                rows.put(index, scaled);
            }
        });
        double share = rows.values().stream().mapToLong(Long::longValue).sum() / Math.max(1, own);
        boolean estimated = absent
                || ownRate > 1
                || rows.keySet().stream()
                        .anyMatch(index -> history.profiles().get(index).rate() > 1);
        return new Repair(
                Optional.of(repairing.in(
                        rows.keySet().stream().map(history.loads()::get).toList())),
                rows,
                share >= (estimated ? ALL_OF_AN_ESTIMATE : 1) ? 1 : share);
    }

    private static Set<RowKind> undoneBy(Suspect.Affected affected) {
        return switch (affected) {
            case ADDED_ROWS -> Set.of(RowKind.DELETED, RowKind.REMOVED_COPY);
            case DELETED_ROWS, ABSENT_ROWS -> Set.of(RowKind.INSERTED);
            case UPDATED_VALUES -> Set.of(RowKind.UPDATED);
            case LOADED_VALUES -> Set.of(RowKind.UPDATED, RowKind.DELETED);
            case TABLE -> Set.of();
        };
    }

    /** SQL over a later load's changes for those that undo the suspect. */
    private static String test(TableHistory history, Suspect suspect) {
        TableShape shape = history.shape();
        if (suspect.affected() == Suspect.Affected.ABSENT_ROWS) {
            DayRange days = suspect.days().orElseThrow();
            return suspect.segment().test() + " AND _day BETWEEN "
                    + days.first().toEpochDay() + " AND " + days.last().toEpochDay()
                    + (history.loads().isDailyOrRarer() ? "" : " AND _time < " + localTime(history, suspect.last()));
        }
        String own = history.sampled(suspect.rows());
        boolean areTwins =
                suspect.detail() instanceof Detail.Copies copies && copies.key().isEmpty();
        String id = Slots.hashOf(areTwins ? shape.content() : Undoing.identifying(shape, suspect.columns()));
        if (!suspect.isAboutValues()) {
            return id + " IN (SELECT " + id + " " + own + ")";
        }
        TableColumn column = suspect.columns().get(0);
        String now = column.slot();
        String next = UpdateKind.after(column);
        if (suspect.affected() == Suspect.Affected.LOADED_VALUES) {
            String moves = suspect.detail() instanceof Detail.Factor factor
                    ? nearer(next, now + " / " + factor.factor(), now)
                    : now + " IS DISTINCT FROM " + next;
            return id + " IN (SELECT " + id + " " + own + ") AND (" + RowKind.DELETED.test() + " OR " + moves + ")";
        }
        String back = shape.measures().contains(column)
                ? "coalesce(" + nearer(next, "_former", now) + ", " + now + " IS NULL)"
                : next + " IS NOT DISTINCT FROM _former";
        return "EXISTS (FROM (SELECT " + id + " AS _id, " + now + " AS _former " + own + ") WHERE _id = " + id + " AND "
                + now + " IS DISTINCT FROM " + next + " AND " + back + ")";
    }

    private static String localTime(TableHistory history, Load load) {
        return Sql.cast(
                Sql.string(load.time().atZone(history.zone()).toLocalDateTime().toString()), "TIMESTAMP");
    }

    /** Whether a value is at least half way from the wrong one to the right one. */
    private static String nearer(String value, String right, String wrong) {
        return "abs(CAST(" + value + " AS DOUBLE) - " + right + ") < abs(CAST(" + wrong + " AS DOUBLE) - " + right
                + ") / 2";
    }

    boolean isWhole() {
        return share >= 1;
    }

    /** The index of the last load that helped. */
    OptionalInt lastLoad() {
        return rowsByLoad.keySet().stream().mapToInt(Integer::intValue).max();
    }

    /** Whether a later suspect is no more than this repair. */
    boolean accountsFor(TableHistory history, Suspect repaired, Suspect later) {
        boolean opposite = switch (later.affected()) {
            case DELETED_ROWS -> undoneBy(repaired.affected()).contains(RowKind.DELETED);
            case ADDED_ROWS -> undoneBy(repaired.affected()).contains(RowKind.INSERTED);
            case UPDATED_VALUES -> !Collections.disjoint(repaired.columns(), later.columns());
            case ABSENT_ROWS, LOADED_VALUES, TABLE -> false;
        };
        long undone = rowsByLoad.getOrDefault(later.first().index(), 0L);
        return opposite
                && undone > 0
                && undone
                        >= MOST
                                * history.extent(later.rows().in(List.of(later.first())))
                                        .rows();
    }
}
