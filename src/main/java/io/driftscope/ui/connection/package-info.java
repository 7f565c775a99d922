/** The dialogs for catalogs, sign-in and downloads. */
package io.driftscope.ui.connection;
