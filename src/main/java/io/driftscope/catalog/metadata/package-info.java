/** Reads metadata files, and finds the current one where no catalog names it. */
package io.driftscope.catalog.metadata;
