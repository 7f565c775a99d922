/** The clipboard, file dialogs and the browser. */
package io.driftscope.ui.desktop;
