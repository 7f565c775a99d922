/** The figures and the sentence above the tabs. */
package io.driftscope.ui.headline;
