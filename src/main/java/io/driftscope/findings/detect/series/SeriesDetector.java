package io.driftscope.findings.detect.series;

import java.util.List;
import io.driftscope.findings.detect.Suspect;
/** A {@link Detector} that decides from what the loads' periods scored. */
interface SeriesDetector {
    /** @param found what the detectors before this one have found */
    List<Suspect> detect(SeriesHistory series, List<Suspect> found);
}
