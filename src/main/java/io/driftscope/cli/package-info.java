/** The command line, and the commands that compare two versions of a table. */
package io.driftscope.cli;
