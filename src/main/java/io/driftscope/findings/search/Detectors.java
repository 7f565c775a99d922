package io.driftscope.findings.search;

import io.driftscope.findings.FindingCode;
import io.driftscope.findings.TableForm;
import io.driftscope.findings.detect.Detector;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import io.driftscope.findings.detect.arrival.ExtraRowsDetector;
import io.driftscope.findings.detect.arrival.FloodDetector;
import io.driftscope.findings.detect.arrival.MeasureDetector;
import io.driftscope.findings.detect.arrival.MissingRowsDetector;
import io.driftscope.findings.detect.arrival.RespellingDetector;
import io.driftscope.findings.detect.arrival.TimeShiftDetector;
import io.driftscope.findings.detect.arrival.TwinsDetector;
import io.driftscope.findings.detect.arrival.VolumeDetector;
import io.driftscope.findings.detect.reference.BatchDetector;
import io.driftscope.findings.detect.reference.ReloadedRowsDetector;
import io.driftscope.findings.detect.revision.CopiesDetector;
import io.driftscope.findings.detect.revision.DeletesDetector;
import io.driftscope.findings.detect.revision.LateRowsDetector;
import io.driftscope.findings.detect.revision.MisdatedDetector;
import io.driftscope.findings.detect.revision.ReplacedEntitiesDetector;
import io.driftscope.findings.detect.revision.UpdatesDetector;
import io.driftscope.findings.detect.series.SeriesDetectors;
import io.driftscope.findings.detect.table.OverdueDetector;
import io.driftscope.findings.detect.table.RollbackDetector;
import io.driftscope.findings.detect.table.SchemaDetector;
import io.driftscope.findings.effect.OwnRows;
import io.driftscope.task.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The detectors for each form of table. Their order matters: each skips what follows from the findings before it. */
final class Detectors {
    private Detectors() {}

    /** Those that look at rows. */
    static List<Detector> ofRows(TableForm form) {
        Detector copies = new CopiesDetector();
        Detector deletes = new DeletesDetector();
        Detector late = new LateRowsDetector();
        Detector updates = new UpdatesDetector();
        return switch (form) {
            case EVENTS ->
                List.of(
                        copies,
                        deletes,
                        late,
                        updates,
                        new FloodDetector(),
                        new TwinsDetector(),
                        new RespellingDetector(),
                        new TimeShiftDetector(),
                        new ExtraRowsDetector(),
                        new MissingRowsDetector(),
                        new VolumeDetector(),
                        new MeasureDetector());
            case TIME_SERIES ->
                List.of(
                        new MisdatedDetector(),
                        new ReplacedEntitiesDetector(),
                        unlessExplained(copies),
                        unlessExplained(deletes),
                        unlessExplained(late),
                        updates,
                        new SeriesDetectors());
            case CURRENT_STATE -> List.of(copies, deletes, late, updates, new SeriesDetectors());
            case REFERENCE ->
                List.of(
                        copies,
                        deletes,
                        new ReloadedRowsDetector(),
                        unlessExplained(late),
                        updates,
                        new BatchDetector());
        };
    }

    /** Rows that are misdated, renamed or loaded again look like copies, deletes or late rows as well. */
    private static Detector unlessExplained(Detector detector) {
        return (history, found) -> detector.detect(history, found).stream()
                .filter(suspect -> found.stream()
                        .noneMatch(cause -> cause.first().equals(suspect.first())
                                && 2 * sharedRows(history, cause, suspect)
                                        > history.extent(suspect.rows().in(List.of(suspect.first())))
                                                .rows()))
                .toList();
    }

    private static long sharedRows(TableHistory history, Suspect cause, Suspect suspect) {
        OwnRows rows = suspect.rows().in(List.of(suspect.first()));
        return history.extent(
                        cause.code() == FindingCode.RELABELLED_CATEGORY
                                ? rows
                                : rows.and(cause.rows().test()))
                .rows();
    }

    static List<Detector> ofMetadata(Instant now) {
        return List.of(new RollbackDetector(), new SchemaDetector(), new OverdueDetector(now));
    }

    static List<Suspect> run(List<Detector> detectors, TableHistory history) {
        List<Suspect> found = new ArrayList<>();
        for (Detector detector : detectors) {
            history.workspace().progress().report("Looking for findings", Progress.UNKNOWN);
            found.addAll(detector.detect(history, List.copyOf(found)));
        }
        return found;
    }
}
