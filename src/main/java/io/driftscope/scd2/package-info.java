/** History (SCD-2) tables: entities, their versions, and their state at any instant. */
package io.driftscope.scd2;
