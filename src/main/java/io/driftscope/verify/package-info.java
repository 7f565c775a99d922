/** Flags the risks of a result, gives its verdict, and compares it with an engine's answer. */
package io.driftscope.verify;
