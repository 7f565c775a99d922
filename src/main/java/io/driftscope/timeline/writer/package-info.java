/** Reads a commit's engine, job and user from its summary. */
package io.driftscope.timeline.writer;
