/** Connections to Spark, Trino, Athena and Snowflake, and tables that are known through them alone. */
package io.driftscope.engine;
