/** The search for the few conditions that say where a change sits. It works on sums, and reads no table. */
package io.driftscope.segment;
