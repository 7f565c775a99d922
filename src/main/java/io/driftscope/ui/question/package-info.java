/** The chips and pickers that build a question. */
package io.driftscope.ui.question;
