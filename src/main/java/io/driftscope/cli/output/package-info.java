/** A command's result as a {@code Document}, and how each {@code --format} prints it. */
package io.driftscope.cli.output;
