/** Runs work off the FX thread. New work cancels the old, so a stale result is never shown. */
package io.driftscope.ui.task;
