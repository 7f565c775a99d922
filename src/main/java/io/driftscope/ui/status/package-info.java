/** The status bar. */
package io.driftscope.ui.status;
