/**
 * Detectors of what is unusual about the new rows of a table of events. Each follows some figures of the profiles from
 * load to load, in every segment, and measures its evidence in nats: the logarithm of the odds against chance.
 */
package io.driftscope.findings.detect.arrival;
