/** The Evidence tab, and the dialogs that export, open and check evidence. */
package io.driftscope.ui.evidence;
