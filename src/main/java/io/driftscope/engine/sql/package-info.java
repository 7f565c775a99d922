/** Writes whole queries for an engine: diffs, histories, row changes and causes. */
package io.driftscope.engine.sql;
