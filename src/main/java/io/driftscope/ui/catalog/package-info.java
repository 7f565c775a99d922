/** The tree of catalogs and tables. */
package io.driftscope.ui.catalog;
