/** Finds the net row changes between two versions, pairs them by key, and gives each a cause. */
package io.driftscope.compute.changes;
