package io.driftscope.findings.detect;

import io.driftscope.findings.Condition;
import io.driftscope.findings.DayRange;
import io.driftscope.findings.Detail;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.effect.Correction;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a detector reports. It becomes a {@link Finding} once its repairs, its evidence and its effect are known.
 *
 * @param loads those that show it, oldest first
 * @param rows its own changes, or for {@link Affected#ABSENT_ROWS} those that there should have been more of
 * @param size as for a {@link Finding}
 */
public record Suspect(
        FindingCode code,
        Affected affected,
        List<Load> loads,
        OwnRows rows,
        List<TableColumn> columns,
        FindingSegment segment,
        Optional<DayRange> days,
        Detail detail,
        EvidencePlan evidence,
        Correction correction,
        double size) {
    /** What is wrong, which decides what would repair it. */
    public enum Affected {
        ADDED_ROWS,
        DELETED_ROWS,
        ABSENT_ROWS,
        /** Values of rows that were there already. */
        UPDATED_VALUES,
        /** Values that new rows came with. */
        LOADED_VALUES,
        /** The table as a whole. */
        TABLE
    }

    /** For a finding about the table as a whole, which has no rows of its own. */
    public static Suspect ofTable(
            FindingCode code, Load load, Detail detail, EvidencePlan evidence, Correction correction, double size) {
        List<Load> loads = List.of(load);
        return new Suspect(
                code,
                Affected.TABLE,
                loads,
                new OwnRows(loads, "false"),
                List.of(),
                FindingSegment.ALL_ROWS,
                Optional.empty(),
                detail,
                evidence,
                correction,
                size);
    }

    /** With the columns of another that has the same cause, which are then corrected together. */
    public Suspect with(Suspect other) {
        return new Suspect(
                code,
                affected,
                loads,
                rows,
                Slots.union(columns, other.columns),
                segment,
                days,
                detail,
                evidence,
                Correction.inTurn(List.of(correction, other.correction)),
                size);
    }

    public Load first() {
        return loads.get(0);
    }

    public Load last() {
        return loads.get(loads.size() - 1);
    }

    public boolean overlaps(int firstLoad, int lastLoad) {
        return first().index() <= lastLoad && firstLoad <= last().index();
    }

    /** The value that its rows were left with, if there is one: NULL, a placeholder or a new spelling. */
    public Optional<Condition> faultyValue() {
        if (detail instanceof Detail.Spellings spellings) {
            return Optional.of(new Condition.OneOf(
                    columns.get(0),
                    spellings.changes().stream()
                            .<@Nullable String>map(Detail.Spellings.Spelling::to)
                            .distinct()
                            .toList()));
        } else if (code == FindingCode.PLACEHOLDER_FLOOD && detail instanceof Detail.Value value) {
            return Optional.of(Condition.OneOf.of(columns.get(0), value.value()));
        }
        return code == FindingCode.NULL_FLOOD
                ? Optional.of(Condition.OneOf.of(columns.get(0), null))
                : Optional.empty();
    }

    public boolean isAboutValues() {
        return affected == Affected.UPDATED_VALUES || affected == Affected.LOADED_VALUES;
    }
}
