/** The Files tab. */
package io.driftscope.ui.files;
