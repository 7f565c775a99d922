/** Lists what changed: rows, one row over time, the schema and the files. It also runs free SQL. */
package io.driftscope.rows;
