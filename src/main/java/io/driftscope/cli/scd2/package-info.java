/** The commands for history (SCD-2) tables. */
package io.driftscope.cli.scd2;
