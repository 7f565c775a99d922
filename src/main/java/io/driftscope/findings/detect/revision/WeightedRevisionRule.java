package io.driftscope.findings.detect.revision;

import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.detect.Usual;
import io.driftscope.findings.profile.LoadProfile;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.shape.TableShape;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Aggregates and reference tables are revised all the time, far back too. A revision is unusual by its size at some age. */
final class WeightedRevisionRule implements RevisionRule {
    /** Changes are totalled from each of these ages on, in periods, as old periods are revised less than new ones. */
    private static final List<Integer> AGES = List.of(60, 14, 3);
    /** So many times the usual size is unusual. */
    private static final int TOO_MUCH = 5;
    /** It takes this many earlier loads to know what is usual. */
    private static final int MIN_LOADS = 3;
    /** The least share of the entities whose rows make a finding. */
    private static final double MIN_ENTITIES = 0.04;
    /** The least share of a reference table's rows, within the bounds below. */
    private static final double MIN_SHARE = 0.01;

    private static final int MIN_ROWS = 3;
    private static final int ALWAYS_ENOUGH_ROWS = 20;

    private final TableHistory history;

    WeightedRevisionRule(TableHistory history) {
        this.history = history;
    }

    @Override
    public List<Set<UpdateKind>> updateGroups() {
        return List.of(
                EnumSet.of(UpdateKind.TO_NULL),
                EnumSet.of(UpdateKind.TO_PLACEHOLDER, UpdateKind.DRASTIC, UpdateKind.EDITED));
    }

    @Override
    public Optional<Unusual> judge(Revisions revisions, Load load) {
        List<Load> earlier = history.loads().before(load.index()).stream()
                .filter(each -> each.day().isEmpty() && !each.isRollback())
                .toList();
        if (load.day().isPresent() || (earlier.size() < MIN_LOADS && revisions.kind() != RowKind.COPY)) {
            return Optional.empty();
        }
        boolean weighted =
                revisions.column().filter(history.shape().measures()::contains).isPresent();
        boolean dated = history.shape().time().isPresent();
        if (revisions.kind() != RowKind.INSERTED
                && isTooMuch(revisions, load, earlier, OptionalInt.empty(), weighted)) {
            return Optional.of(Unusual.ALL);
        }
        return AGES.stream()
                .filter(age -> dated && isTooMuch(revisions, load, earlier, OptionalInt.of(age), weighted))
                .min(Comparator.naturalOrder())
                .map(age -> new Unusual(Long.MIN_VALUE, lastDay(load, OptionalInt.of(age)), false));
    }

    private boolean isTooMuch(Revisions revisions, Load load, List<Load> earlier, OptionalInt age, boolean weighted) {
        return total(revisions, load, age, false) >= fewRows(revisions)
                && total(revisions, load, age, weighted)
                        >= TOO_MUCH
                                * Usual.highest(
                                        earlier.stream().mapToDouble(each -> total(revisions, each, age, weighted)));
    }

    private double fewRows(Revisions revisions) {
        TableShape shape = history.shape();
        if (shape.hasEntities()) {
            return revisions.kind() == RowKind.COPY
                    ? 1
                    : Math.max(
                            revisions.kind() == RowKind.DELETED ? 1 : MIN_ROWS,
                            MIN_ENTITIES * shape.facts().entities());
        }
        return Math.min(
                ALWAYS_ENOUGH_ROWS, Math.max(MIN_ROWS, MIN_SHARE * shape.facts().rows()));
    }

    private double total(Revisions revisions, Load load, OptionalInt age, boolean weighted) {
        LoadProfile profile = history.profile(load);
        long lastDay = lastDay(load, age);
        return profile.total(revisions.in(profile), weighted, day -> day <= lastDay);
    }

    private long lastDay(Load load, OptionalInt age) {
        return age.isEmpty()
                ? Long.MAX_VALUE
                : history.dayReachedBefore(load)
                        - (long) Math.ceil(
                                age.getAsInt() * history.shape().facts().periodDays());
    }
}
