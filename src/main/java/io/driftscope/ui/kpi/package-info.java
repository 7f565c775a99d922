/** Lookups, periods, saved KPIs and upstream tables. */
package io.driftscope.ui.kpi;
