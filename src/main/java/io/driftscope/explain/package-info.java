/** Works out why a metric moved: its causes, and the segments that they sit in. */
package io.driftscope.explain;
