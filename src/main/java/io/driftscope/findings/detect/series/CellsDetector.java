package io.driftscope.findings.detect.series;

import static java.util.stream.Collectors.toSet;

import io.driftscope.findings.FindingCode;
import io.driftscope.findings.FindingSegment;
import io.driftscope.findings.TableColumn;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.findings.profile.RowKind;
import io.driftscope.findings.read.Load;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Finds new, newly filled or much changed values that lie far outside their entity's own series. */
final class CellsDetector implements SeriesDetectors.Step {
    /** A flow is shown against a week, so that each weekday counts once. */
    private static final int USUAL_PERIODS = 7;

    /** Cells that a finding accounts for, up to the period in which the series comes back from it. */
    private record Claim(Outliers main, Set<Integer> measures, long lastPeriod) {
        boolean covers(Outliers later, PeriodScan scan) {
            return scan.previous().period() <= lastPeriod
                    && main.goesWith(later)
                    && (!main.everywhere() || measures.contains(later.measure()));
        }
    }

    @Override
    public List<Suspect> detect(SeriesHistory series, List<Suspect> found) {
        List<Suspect> suspects = new ArrayList<>();
        List<Claim> claims = new ArrayList<>();
        for (SeriesHistory.Judged judged : series.examined()) {
            List<Outliers> open = new ArrayList<>(Outliers.in(series, judged));
            if (open.isEmpty()) {
                continue;
            }
            PeriodScan scan = series.scan(judged).orElseThrow();
            open.removeIf(outliers -> claims.stream().anyMatch(claim -> claim.covers(outliers, scan)));
            while (!open.isEmpty()) {
                List<Outliers> group =
                        open.stream().filter(open.get(0)::goesWith).toList();
                open.removeAll(group);
                WrongCells cells = new WrongCells(series, judged, scan, group);
                claims.add(new Claim(
                        group.get(0),
                        group.stream().map(Outliers::measure).collect(toSet()),
                        cells.span().last()));
                Suspect suspect = describe(series, scan, group, cells);
                if (found.stream().noneMatch(earlier -> accountsFor(earlier, suspect, scan))) {
                    suspects.add(suspect);
                }
            }
        }
        return suspects;
    }

    /** Rows that were revised or repeated look odd against their series too, and so may those of the next period. */
    private static boolean accountsFor(Suspect earlier, Suspect suspect, PeriodScan scan) {
        int load = suspect.first().index();
        boolean sameEntities = earlier.segment().isAllRows()
                || suspect.segment().isAllRows()
                || suspect.segment().conditions().containsAll(earlier.segment().conditions());
        if (!sameEntities || !earlier.overlaps(load - 1, load)) {
            return false;
        }
        return switch (earlier.affected()) {
            case UPDATED_VALUES ->
                earlier.overlaps(load, load)
                        && !Collections.disjoint(earlier.columns(), suspect.columns())
                        && (earlier.code() != FindingCode.RESTATEMENT
                                || !scan.isNewPeriod()
                                || suspect.days().isEmpty());
            case LOADED_VALUES ->
                earlier.code() == FindingCode.REPLAYED_BATCH
                        || (earlier.code() == FindingCode.TIME_SHIFT && !scan.isNewPeriod());
            case ADDED_ROWS -> !scan.isNewPeriod() && earlier.overlaps(load, load);
            case DELETED_ROWS, ABSENT_ROWS, TABLE -> false;
        };
    }

    private static Suspect describe(SeriesHistory series, PeriodScan scan, List<Outliers> group, WrongCells cells) {
        Outliers main = group.get(0);
        List<TableColumn> columns = group.stream()
                .map(outliers -> series.layout().measures().get(outliers.measure()))
                .distinct()
                .toList();
        CellPattern pattern = columns.stream()
                .map(column -> CellPattern.of(column, cells.of(column)))
                .reduce(CellPattern::beside)
                .orElseThrow();
        PeriodSpan span = cells.span();
        Load began = span.loads().get(0);
        List<Long> entities =
                cells.all().stream().map(ReplaceCells.Cell::entity).distinct().toList();
        boolean inserted = series.layout().isDated() && main.entities().stream().allMatch(scan::isNewRow);
        OwnRows own =
                span.rows(entities, inserted ? Set.of(RowKind.INSERTED) : Set.of(RowKind.INSERTED, RowKind.UPDATED));
        FindingSegment segment = span.within(
                main.everywhere()
                        ? FindingSegment.ALL_ROWS
                        : series.segmentOf(
                                began,
                                span.first(),
                                main.entities().stream().map(series::idOf).toList()));
        // A series that moved before A and stayed there has a new level, which is no news between A and B.
        boolean isOver = began.index() < series.table().loads().firstJudged() && !pattern.isBlatant();
        return new Suspect(
                pattern.code(),
                Suspect.Affected.LOADED_VALUES,
                isOver ? List.of(began) : span.loads(),
                own,
                columns,
                segment,
                span.days(),
                pattern.detail(),
                span.evidence(
                        pattern.quantity(columns.get(0)),
                        segment,
                        scan.periodBefore(scan.nature(main.measure()).isFlow() ? USUAL_PERIODS : 1)),
                new ReplaceCells(series.layout(), cells.all(), List.of(own)),
                series.table().sizeOf(cells.of(columns.get(0)).size()));
    }
}
