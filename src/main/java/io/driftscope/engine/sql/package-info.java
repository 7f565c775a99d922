/** Writes whole queries for an engine: diffs, histories, row changes and metadata. */
package io.driftscope.engine.sql;
