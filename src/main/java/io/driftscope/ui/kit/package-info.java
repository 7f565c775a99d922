/** Small controls that many views share. */
package io.driftscope.ui.kit;
