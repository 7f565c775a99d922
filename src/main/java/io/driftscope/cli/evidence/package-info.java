/** The commands for bundles, investigations, baselines, checks and retention. */
package io.driftscope.cli.evidence;
