package io.driftscope.findings.detect.revision;

import io.driftscope.findings.DayRange;
import io.driftscope.findings.TableForm;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.profile.UpdateKind;
import io.driftscope.findings.read.Load;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says whether a load made more changes of a kind, or older ones, than the table's loads usually do. */
public interface RevisionRule {
    /**
     * The changes that are out of the ordinary: those of the event days from one to another, counted from 1970-01-01.
     *
     * @param tooMany whether their number alone is unusual, so that those of other days may belong to the finding too
     */
    record Unusual(long firstDay, long lastDay, boolean tooMany) {
        static final Unusual ALL = new Unusual(Long.MIN_VALUE, Long.MAX_VALUE, true);
        /** A single day without changes may be one that has no rows. */
        private static final int QUIET_DAYS = 2;

        /** SQL over a table of changes. */
        public String test() {
            return equals(ALL) ? "true" : "_day BETWEEN " + Math.max(firstDay, Integer.MIN_VALUE) + " AND " + lastDay;
        }

        /** Whether changes of these days stop well short of the days that are still open, whose changes are then routine. */
        boolean endsEarly(Optional<DayRange> changed) {
            return !equals(ALL)
                    && changed.filter(days -> days.last().toEpochDay() <= lastDay - QUIET_DAYS)
                            .isPresent();
        }

        public boolean includes(int day) {
            return firstDay <= day && day <= lastDay;
        }
    }

    static RevisionRule of(TableHistory history) {
        return new ShortHistoryRule(
                history,
                history.shape().form() == TableForm.EVENTS
                        ? new EventRevisionRule(history)
                        : new WeightedRevisionRule(history));
    }

    Optional<Unusual> judge(Revisions revisions, Load load);

    /** The groups of a column's updates that are judged apart, so that many small ones cannot hide a few grave ones. */
    List<Set<UpdateKind>> updateGroups();
}
