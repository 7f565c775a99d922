package io.driftscope.findings.detect.reference;

import io.driftscope.duckdb.Sql;
import io.driftscope.findings.Detail;
import io.driftscope.findings.Effect;
import io.driftscope.findings.Evidence;
import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.Detector;
import io.driftscope.findings.detect.EvidencePlan;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.detect.Usual;
import io.driftscope.findings.effect.Correction;
import io.driftscope.findings.effect.Draw;
import io.driftscope.findings.effect.EditValues;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.effect.Uncertain;
import io.driftscope.findings.effect.Undoing;
import io.driftscope.findings.profile.LoadProfile;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import io.driftscope.findings.read.Slots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Finds a reference table's new rows that are unlike any earlier block of rows. Shares and volume are not judged, as
 * each batch may be about something new.
 */
public final class BatchDetector implements Detector {
    private static final int MIN_BLOCKS = 5;
    /** A flood fills this share of the new rows. */
    private static final double FLOODED = 0.9;
    /** No earlier block may have had this share. */
    private static final double MAX_USUAL_SHARE = 0.5;
    /** The new rows' median must be this many times outside those of all blocks. */
    private static final double OTHER_UNIT = 5;
    /** One value is out of place at this many times the largest so far. */
    private static final double FAR_OUT = 10;
    /** It takes this many earlier rows to know how large a value can be. */
    private static final int MIN_ROWS_FOR_LARGEST = 200;

    /** @param test SQL over the slots for the rows that have it */
    private record Fault(FindingCode code, TableColumn column, String test, Detail detail) {}

    @Override
    public List<Suspect> detect(TableHistory history, List<Suspect> found) {
        Batches batches = new Batches(history);
        List<Suspect> suspects = new ArrayList<>();
        for (Load load : history.examined()) {
            for (RowBlock batch : batches.addedBy(load)) {
                TableColumn column = history.rows().columns().get(batch.column());
                if (history.compares(column, load)
                        && Stream.concat(found.stream(), suspects.stream())
                                .noneMatch(suspect -> suspect.loads().contains(load)
                                        && suspect.columns().contains(column))) {
                    // The table's oldest examined state is the baseline for all, so that a fault does not excuse its
                    // sequel.
                    List<RowBlock> earlier =
                            of(column, batches.before(history.examined().get(0), batch.rows()));
                    ofAllRows(history, batches, load, batch, earlier)
                            .or(() -> ofOneRow(history, batches, batch))
                            .map(fault -> describe(history, batches, load, fault, earlier))
                            .ifPresent(suspects::add);
                }
            }
        }
        return suspects;
    }

    private static List<RowBlock> of(TableColumn column, List<RowBlock> blocks) {
        return blocks.stream()
                .filter(block -> block.column() == column.position())
                .toList();
    }

    private static Optional<Fault> ofAllRows(
            TableHistory history, Batches batches, Load load, RowBlock batch, List<RowBlock> earlier) {
        TableColumn column = history.rows().columns().get(batch.column());
        if (batch.rows() < Batches.MIN_ROWS || earlier.size() < MIN_BLOCKS) {
            return Optional.empty();
        } else if (isFlood(history, load, batch, earlier, RowBlock::nulls, LoadProfile.Figure.NULLS.key(column))) {
            return Optional.of(
                    new Fault(FindingCode.NULL_FLOOD, column, column.slot() + " IS NULL", new Detail.None()));
        } else if (isFlood(
                history, load, batch, earlier, RowBlock::placeholders, LoadProfile.Figure.PLACEHOLDERS.key(column))) {
            String value = history.workspace()
                    .one(
                            "SELECT CAST(mode(" + column.slot() + ") AS VARCHAR) "
                                    + history.sampled(batches.rowsOf(load)),
                            row -> row.getString(1));
            return Optional.of(new Fault(
                    FindingCode.PLACEHOLDER_FLOOD,
                    column,
                    column.slot() + " = " + column.literal(value),
                    new Detail.Value(value)));
        }
        double[] levels = earlier.stream()
                .mapToDouble(RowBlock::level)
                .filter(level -> level > 0)
                .sorted()
                .toArray();
        if (batch.level() == 0
                || levels.length < MIN_BLOCKS
                || (batch.level() < OTHER_UNIT * levels[levels.length - 1] && OTHER_UNIT * batch.level() > levels[0])) {
            return Optional.empty();
        }
        double usual = Usual.median(Arrays.stream(levels));
        return Optional.of(
                new Fault(FindingCode.UNIT_CHANGE, column, "true", new Detail.Factor(batch.level() / usual, false)));
    }

    /** Rows that always come empty, and are filled in later, show only in the earlier loads. */
    private static boolean isFlood(
            TableHistory history,
            Load load,
            RowBlock batch,
            List<RowBlock> earlier,
            ToDoubleFunction<RowBlock> share,
            String figure) {
        return share.applyAsDouble(batch) > FLOODED
                && earlier.stream().allMatch(block -> share.applyAsDouble(block) < MAX_USUAL_SHARE)
                && Usual.highest(history.loads().before(load.index()).stream()
                                .map(history::profile)
                                .filter(profile -> profile.rows(RowKind.INSERTED) > 0)
                                .mapToDouble(profile ->
                                        profile.figure(figure, 0) * profile.rate() / profile.rows(RowKind.INSERTED)))
                        < MAX_USUAL_SHARE;
    }

    private static Optional<Fault> ofOneRow(TableHistory history, Batches batches, RowBlock batch) {
        TableColumn column = history.rows().columns().get(batch.column());
        return Optional.of(batch)
                .filter(block -> block.largest() > 0)
                .flatMap(block -> of(
                                column, batches.wholeBefore(history.examined().get(0)))
                        .stream()
                        .findFirst())
                .filter(all -> all.rows() * (1 - all.nulls() - all.placeholders()) >= MIN_ROWS_FOR_LARGEST
                        && batch.largest() > FAR_OUT * all.largest())
                .map(all -> new Fault(
                        FindingCode.VALUE_SHIFT,
                        column,
                        "abs(" + Slots.finite(column.slot()) + ") > " + FAR_OUT * all.largest(),
                        new Detail.None()));
    }

    private static Suspect describe(
            TableHistory history, Batches batches, Load load, Fault fault, List<RowBlock> earlier) {
        TableColumn column = fault.column();
        List<Load> loads = new ArrayList<>(List.of(load));
        for (Load later : history.loads().from(load.index() + 1)) {
            List<RowBlock> batch = of(column, batches.addedBy(later));
            if (!batch.isEmpty() && !goesOn(fault, batch.get(0), earlier)) {
                break;
            }
            batch.forEach(block -> loads.add(later));
        }
        OwnRows own =
                OwnRows.of(loads, RowKind.INSERTED, FindingSegment.ALL_ROWS).and(fault.test());
        TableHistory.Extent extent = history.extent(own);
        EvidencePlan.Quantity quantity = switch (fault.code()) {
            case NULL_FLOOD -> EvidencePlan.Quantity.having(column, null);
            case PLACEHOLDER_FLOOD -> EvidencePlan.Quantity.having(column, ((Detail.Value) fault.detail()).value());
            default -> EvidencePlan.Quantity.sumOf(Evidence.Statistic.AVERAGE, column);
        };
        return new Suspect(
                fault.code(),
                Suspect.Affected.LOADED_VALUES,
                loads,
                own,
                List.of(column),
                FindingSegment.ALL_ROWS,
                extent.days(),
                fault.detail(),
                new EvidencePlan(
                        quantity,
                        FindingSegment.ALL_ROWS,
                        EvidencePlan.Scope.held(load.start(), Optional.empty()),
                        EvidencePlan.Scope.addedBy(loads),
                        Optional.empty()),
                correction(history, batches, own, fault, earlier),
                history.sizeOf(extent.rows()));
    }

    private static boolean goesOn(Fault fault, RowBlock batch, List<RowBlock> earlier) {
        if (fault.detail() instanceof Detail.Factor scale) {
            double ratio = batch.level()
                    / Usual.median(earlier.stream().mapToDouble(RowBlock::level).filter(level -> level > 0));
            return Math.abs(Math.log(ratio / scale.factor())) < Math.abs(Math.log(ratio));
        }
        return (fault.code() == FindingCode.NULL_FLOOD && batch.nulls() > FLOODED)
                || (fault.code() == FindingCode.PLACEHOLDER_FLOOD && batch.placeholders() > FLOODED);
    }

    /** A measure gets the earlier blocks' mean, give or take as much as they differ. A label gets its commonest value. */
    private static Correction correction(
            TableHistory history, Batches batches, OwnRows own, Fault fault, List<RowBlock> earlier) {
        TableColumn column = fault.column();
        List<RowBlock> filled =
                earlier.stream().filter(block -> block.nulls() < 1).toList();
        double mean = filled.stream().mapToDouble(RowBlock::mean).average().orElse(0);
        Uncertain usual = new Uncertain(
                mean,
                Math.sqrt(filled.stream()
                        .mapToDouble(block -> Math.pow(block.mean() - mean, 2))
                        .average()
                        .orElse(0)));
        if (fault.detail() instanceof Detail.Factor scale) {
            return EditValues.scaledBack(
                    own,
                    history.shape(),
                    column,
                    scale.factor(),
                    Optional.of(mean == 0 ? 1 : Math.min(1, usual.deviation() / Math.abs(mean))));
        }
        Function<Draw, String> value = history.shape().measures().contains(column)
                ? draw -> "TRY_"
                        + Sql.cast(
                                Double.toString(usual.at(draw)), column.type().name())
                : draw -> "(SELECT mode(" + column.slot() + ") "
                        + batches.settled(own.loads().get(0)) + ")";
        return new EditValues(
                own,
                Undoing.identifying(history.shape(), List.of(column)),
                List.of(column),
                draw -> Map.of(column, value.apply(draw)),
                fault.test(),
                Optional.of(Effect.Method.EARLIER_VALUES));
    }
}
