/** The Verify tab, and the verdict of the current result. */
package io.driftscope.ui.verify;
