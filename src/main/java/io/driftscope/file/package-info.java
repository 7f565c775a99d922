/** Reads and writes files safely. Every file that a user names goes through {@link io.driftscope.file.OutputGate}. */
package io.driftscope.file;
