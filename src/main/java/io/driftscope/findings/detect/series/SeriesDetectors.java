package io.driftscope.findings.detect.series;

import java.util.ArrayList;
import io.driftscope.findings.detect.Detector;
import java.util.List;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
/** Runs the detectors of series over one {@link SeriesHistory}. Causes come before what they would also show up as. */
public final class SeriesDetectors implements Detector {
    @Override
    public List<Suspect> detect(TableHistory history, List<Suspect> found) {
        SeriesHistory series = new SeriesHistory(history);
        List<SeriesDetector> detectors = series.layout().isDated()
                ? List.of(
                        new NewEntitiesDetector(),
                        new AbsentRowsDetector(),
                        new RepeatedPeriodDetector(),
                        new LabelsDetector(),
                        new CellsDetector())
                : List.of(new CellsDetector());
        List<Suspect> all = new ArrayList<>(found);
        for (SeriesDetector detector : detectors) {
            all.addAll(detector.detect(series, List.copyOf(all)));
        }
        return all.subList(found.size(), all.size());
    }
}
