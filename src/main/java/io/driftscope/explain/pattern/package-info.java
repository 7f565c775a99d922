/** Recognises known patterns in a change, such as a replayed batch or a change of unit. */
package io.driftscope.explain.pattern;
