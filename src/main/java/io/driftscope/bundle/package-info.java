/** Writes and opens evidence bundles and baselines. */
package io.driftscope.bundle;
