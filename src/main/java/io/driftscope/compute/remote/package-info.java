/** Answers the same questions on a remote engine, with the SQL that also verifies a local result. */
package io.driftscope.compute.remote;
