/** The Schema tab, and the choice of a second table. */
package io.driftscope.ui.schema;
