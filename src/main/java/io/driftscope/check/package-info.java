/** Runs check files. A check passes only on evidence, and says which runs it compared. */
package io.driftscope.check;
