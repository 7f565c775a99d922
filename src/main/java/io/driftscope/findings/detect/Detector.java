package io.driftscope.findings.detect;

import java.util.List;

/** Looks for one kind of signal. It decides from the loads' profiles, and reads rows only to confirm and to locate. */
public interface Detector {
    /**
     * Returns what it finds in the loads that the history examines.
     *
     * @param found what the detectors before this one have found, whose consequences are not reported again
     */
    List<Suspect> detect(TableHistory history, List<Suspect> found);
}
