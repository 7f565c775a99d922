/** Infers what a table's rows and columns are, from a sample taken before the runs that are judged. */
package io.driftscope.findings.shape;
