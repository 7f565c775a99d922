/**
 * Parses metrics, dimensions and filters into expression trees that cannot name a table or a file, and renders them as
 * DuckDB's SQL.
 */
package io.driftscope.question;
