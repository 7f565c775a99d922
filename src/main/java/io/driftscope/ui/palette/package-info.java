/** The search box for tables, snapshots and actions. */
package io.driftscope.ui.palette;
