/** What one user keeps between starts: investigations, recent queries, opened folders and the window's state. */
package io.driftscope.store;
