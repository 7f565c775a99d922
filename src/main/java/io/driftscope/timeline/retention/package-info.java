/** Forecasts when each snapshot can expire, by Iceberg's own rule. */
package io.driftscope.timeline.retention;
