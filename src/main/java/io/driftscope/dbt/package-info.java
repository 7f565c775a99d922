/** Reads dbt's artifacts, and matches tables to models and commits to dbt runs. */
package io.driftscope.dbt;
