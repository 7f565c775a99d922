/** The Why tab. */
package io.driftscope.ui.why;
