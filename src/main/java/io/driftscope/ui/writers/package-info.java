/** Who wrote a commit, and links to the job. */
package io.driftscope.ui.writers;
