/** The Rows tab, and the life of one row. */
package io.driftscope.ui.rows;
