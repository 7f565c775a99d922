package io.driftscope.findings.search;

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
import io.driftscope.findings.detect.revision.CopiesDetector;
import io.driftscope.findings.detect.revision.DeletesDetector;
import io.driftscope.findings.detect.revision.LateRowsDetector;
import io.driftscope.findings.detect.revision.UpdatesDetector;
import io.driftscope.findings.detect.table.OverdueDetector;
import io.driftscope.findings.detect.table.RollbackDetector;
import io.driftscope.findings.detect.table.SchemaDetector;
import io.driftscope.task.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The detectors for each form of table. Their order matters: each skips what follows from the findings before it. */
final class Detectors {
    private Detectors() {}

    /** Those that look at rows. */
    static List<Detector> ofRows(TableForm form) {
        List<Detector> revisions =
                List.of(new CopiesDetector(), new DeletesDetector(), new LateRowsDetector(), new UpdatesDetector());
        List<Detector> arrivals = switch (form) {
            case EVENTS ->
                List.of(
                        new FloodDetector(),
                        new TwinsDetector(),
                        new RespellingDetector(),
                        new TimeShiftDetector(),
                        new ExtraRowsDetector(),
                        new MissingRowsDetector(),
                        new VolumeDetector(),
                        new MeasureDetector());
            case TIME_SERIES, CURRENT_STATE, REFERENCE -> List.of();
        };
        return Stream.concat(revisions.stream(), arrivals.stream()).toList();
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
