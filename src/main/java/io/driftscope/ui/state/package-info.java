/** What all view models share: the current question, its answer, the settings and the saved state. */
package io.driftscope.ui.state;
