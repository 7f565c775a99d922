/** Translates one expression for an engine, so that it gives the value that DuckDB gives. */
package io.driftscope.engine.sql.expression;
