/** A metric after each run, and the search for the moment at which it had a dashboard's figure. */
package io.driftscope.explain.history;
