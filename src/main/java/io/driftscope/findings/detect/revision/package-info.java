/** Detectors of what a load did to rows that were there already, or to days that are usually closed. */
package io.driftscope.findings.detect.revision;
