/** Figures as dashboards define them: saved KPIs, periods and number formats. */
package io.driftscope.analysis.kpi;
