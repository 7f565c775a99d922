package io.driftscope.findings.detect.series;

import io.driftscope.findings.detect.Detector;
import io.driftscope.findings.detect.Suspect;
import io.driftscope.findings.detect.TableHistory;
import java.util.ArrayList;
import java.util.List;

/** Runs the detectors of series over one {@link SeriesHistory}. Causes come before what they would also show up as. */
public final class SeriesDetectors implements Detector {
    /** A {@link Detector} that decides from what the loads' periods scored. */
    interface Step {
        /**
         * Returns what it finds in the examined periods.
         *
         * @param found what the detectors before this one have found
         */
        List<Suspect> detect(SeriesHistory series, List<Suspect> found);
    }

    @Override
    public List<Suspect> detect(TableHistory history, List<Suspect> found) {
        SeriesHistory series = new SeriesHistory(history);
        List<Step> detectors = series.layout().isDated()
                ? List.of(
                        new NewEntitiesDetector(),
                        new AbsentRowsDetector(),
                        new RepeatedPeriodDetector(),
                        new LabelsDetector(),
                        new CellsDetector())
                : List.of(new CellsDetector());
        List<Suspect> all = new ArrayList<>(found);
        for (Step detector : detectors) {
            all.addAll(detector.detect(series, List.copyOf(all)));
        }
        return all.subList(found.size(), all.size());
    }
}
