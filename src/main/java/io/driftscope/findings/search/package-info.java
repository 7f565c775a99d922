/** Runs a search for findings from end to end. {@code FindingsSearch} is the way in. */
package io.driftscope.findings.search;
