/** Decides what a column means on each side: across renames, rebuilds, changes of type and two tables. */
package io.driftscope.scan.schema;
