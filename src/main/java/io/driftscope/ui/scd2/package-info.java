/** The Entities tab, for history (SCD-2) tables. */
package io.driftscope.ui.scd2;
