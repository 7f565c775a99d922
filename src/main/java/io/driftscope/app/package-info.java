/** The entry point, and the only place where objects are wired together. */
package io.driftscope.app;
