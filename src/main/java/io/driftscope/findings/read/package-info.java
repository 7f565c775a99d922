/** A table's history as a list of loads, and its rows as SQL with one flat column for each field. */
package io.driftscope.findings.read;
