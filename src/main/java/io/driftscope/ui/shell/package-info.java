/** The frame of the window: opening tables, navigation, tabs and dialogs. */
package io.driftscope.ui.shell;
