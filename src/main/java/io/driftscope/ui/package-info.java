/** Starts the window and puts its parts together. JavaFX stays in this package and those below it. */
package io.driftscope.ui;
