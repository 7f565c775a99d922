/** The retention review, the runbook, and the SQL that tags a snapshot or rolls back to it. */
package io.driftscope.report.retention;
