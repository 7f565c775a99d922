/** Guesses which columns are worth grouping by, from their names, their types and a sample. */
package io.driftscope.compute.columns;
