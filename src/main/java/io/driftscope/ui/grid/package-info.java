/** A grid with frozen columns that pages through millions of rows. */
package io.driftscope.ui.grid;
