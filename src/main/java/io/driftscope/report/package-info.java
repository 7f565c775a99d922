/** Lays results out as grids, sentences and JSON. */
package io.driftscope.report;
