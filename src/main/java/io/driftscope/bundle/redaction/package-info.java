/**
 * Decides what may leave the machine. Only known facts pass, and what passes is searched for the values of dropped
 * columns.
 */
package io.driftscope.bundle.redaction;
