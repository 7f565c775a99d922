/**
 * What all detectors share: their interface, the history that they examine, and the search for a finding's segment. The
 * detectors themselves are in the sub-packages, by what they look at.
 */
package io.driftscope.findings.detect;
