/** Groups of options that several commands share. */
package io.driftscope.cli.option;
