/** Writes the demo as real Iceberg tables, with repeatable ids and backdated commits. */
package io.driftscope.demo.write;
